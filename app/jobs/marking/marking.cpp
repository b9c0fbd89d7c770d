#include "jobs/marking/marking.h"

#include "base/lists.h"
#include "base/parallel.h"
#include "jobs/trials/shared_notes.h"

namespace kp {
namespace {

void collect(const Path& root, const Path& folder, std::vector<Mark>& marks, Messages& warnings) {
    const auto leaveOut = [&](const Path& path, std::string_view reason) {
        warnings.push_back(
            {Severity::Warning, fmt::format("{} was not marked: {}.", printable(path.string()), reason)});
    };
    std::error_code error;
    for (std::filesystem::directory_iterator next(folder, error), end; !error && next != end; next.increment(error)) {
        const Path& path = next->path();
        const std::string name = path.filename();
        if (name.starts_with("._") || name == ".DS_Store" || name == ".git") // What archives and clones bring along.
            continue;
        if (std::error_code ignored; is_directory(next->symlink_status(ignored)))
            collect(root, path, marks, warnings);
        else if (lowerCase(name).ends_with(".cl"))
            marks.push_back({printable(path.lexically_relative(root).string()), path});
        else if (!isSetupPath(path))
            leaveOut(path, "it is not a .cl file");
    }
    if (error)
        leaveOut(folder, error.message());
}

std::string answerIn(const Path& file) {
    if (is_symlink(file))
        refuse("It is a link, which could lead to the solution or to another's answer.");
    return std::string(withoutByteOrderMark(readText(file)));
}

std::string reasonOf(const TrialResult& failure) {
    if (failure.messages.empty())
        return {};
    constexpr std::size_t longest = 200;
    const Message& message = failure.messages.front();
    std::string_view rest = message.text;
    const std::string_view text = takeLine(rest);
    return (message.where.line > 0 ? fmt::format("line {}: ", message.where.line) : "") +
           printable(text.substr(0, longest)) + (text.size() > longest ? "…" : "");
}

} // namespace

std::vector<Mark> findAnswers(const Path& folder, Messages& warnings) {
    if (isFile(folder))
        return {{printable(folder.filename().string()), resolvedPath(folder)}};
    if (std::error_code ignored; !is_directory(folder, ignored))
        refuse("There is no folder {}.", folder.string());
    std::vector<Mark> marks;
    collect(folder, folder, marks, warnings);
    if (marks.empty())
        refuse("{} holds no .cl files.", folder.string());
    std::ranges::sort(marks, {}, [](const Mark& mark) { return std::pair(lowerCase(mark.name), mark.name); });
    return marks;
}

void markAll(const Examiner& examiner, std::vector<Mark>& marks, const std::stop_token& stop) {
    parallelFor(marks.size(), [&](std::uint64_t index) {
        Mark& mark = marks[index];
        mark.verdict = examiner.unjudged();
        try {
            if (!stop.stop_requested())
                mark.verdict = examiner.judge({resolvedPath(mark.file), answerIn(mark.file)}, stop);
        } catch (const std::exception&) {
            if (!stop.stop_requested())
                mark.verdict = examiner.reject(currentFailure());
        }
    });
}

Messages notesOn(const std::vector<Mark>& marks) {
    Messages doubts;
    SharedNotes notes;
    for (const Mark& mark : marks) {
        if (mark.verdict.stopped)
            continue;
        for (const Doubt& doubt : mark.verdict.doubts)
            if (!contains(doubts, doubt.message()))
                doubts.push_back(doubt.message());
        // Those at a line are about the answer's text, and there would be some for every student.
        Messages own;
        for (const TrialResult& result : mark.verdict.results)
            append(own, result.messages);
        std::erase_if(own, [](const Message& message) { return message.where.line > 0; });
        notes.add(own, mark.name);
    }
    append(doubts, notes.messages());
    return doubts;
}

TextTable markTable(const std::vector<Mark>& marks) {
    TextTable table{{"answer", "verdict", "passed", "trials", "first failed", "why"}};
    for (const Mark& mark : marks) {
        const Verdict& verdict = mark.verdict;
        const std::string trials = std::to_string(verdict.trialCount);
        const TrialResult* failure = verdict.firstFailure();
        if (verdict.stopped)
            table.push_back({mark.name, verdict.name(), "", trials, "", "Marking was stopped."});
        else
            table.push_back({mark.name, verdict.name(), std::to_string(verdict.passed()), trials,
                             verdict.blamesTrial() ? failure->trial.label() : "", failure ? reasonOf(*failure) : ""});
    }
    return table;
}

} // namespace kp
