#include "jobs/trials/trial_names.h"

#include "base/lists.h"
#include "language/source_scanning.h"

namespace kp {
namespace {

/// A line that reads "#define NAME …", whether or not the preprocessor gets to see it.
struct DefineLine {
    std::string name;
    std::size_t file = 0; ///< Among filesOf().
    std::size_t mark = 0; ///< The offset of the #, as the next three are offsets.
    std::size_t word = 0;
    std::size_t body = 0;
    std::optional<std::size_t> undefMark; ///< Of an #undef NAME on the line before.
    int line = 0;
};

template <class Source>
auto filesOf(Source& source) {
    std::vector files{&source.main};
    for (auto& header : source.headers)
        files.push_back(&header);
    return files;
}

std::string_view takeWord(std::string_view& text) {
    text = trimmed(text);
    const std::string_view word(text.begin(), std::ranges::find_if_not(text, isWordCharacter));
    text.remove_prefix(word.size());
    return word;
}

void findDefineLines(std::string_view text, std::size_t file, const Strings& names, std::vector<DefineLine>& found) {
    const auto offsetOf = [&](std::string_view part) { return static_cast<std::size_t>(part.data() - text.data()); };
    std::string_view undefined;
    std::size_t lastMark = 0;
    int number = 1;
    for (std::string_view rest = withoutByteOrderMark(text); !rest.empty(); ++number) {
        std::string_view line = trimmed(takeLine(rest));
        if (line.starts_with("/*") && containsText(line, "*/"))
            line = trimmed(line.substr(line.find("*/") + 2));
        const std::string_view undefinedBefore = std::exchange(undefined, {});
        if (!line.starts_with('#'))
            continue;
        const std::size_t mark = offsetOf(line);
        line.remove_prefix(1);
        const std::string_view word = takeWord(line);
        const std::string_view name = takeWord(line);
        if (word == "define" && contains(names, name))
            found.push_back({std::string(name), file, mark, offsetOf(word), offsetOf(line),
                             undefinedBefore == name ? std::optional(lastMark) : std::nullopt, number});
        if (word == "undef")
            undefined = name;
        lastMark = mark;
    }
}

/// The offset of the line end that closes the directive, past continued lines and comments.
std::size_t endOfDirective(std::string_view text, std::size_t at) {
    while (at < text.size() && text[at] != '\n' && text[at] != '\r') {
        const std::string_view rest = text.substr(at);
        if (rest.starts_with("\\\r\n"))
            at += 3;
        else if (rest.starts_with('\\'))
            at += 2;
        else if (rest.starts_with("//"))
            at = text.find_first_of("\r\n", at);
        else
            at = nextInCode(text, at);
    }
    return std::min(at, text.size());
}

Location placeIn(const SourceText& file, std::size_t offset) {
    const std::string_view before = withoutByteOrderMark(std::string_view(file.text).substr(0, offset));
    const std::size_t lineStart = before.find_last_of("\r\n") + 1;
    int line = 1;
    for (std::string_view rest = before.substr(0, lineStart); !rest.empty(); ++line)
        takeLine(rest);
    return {file.path, line, static_cast<int>(before.size() - lineStart) + 1};
}

Fix guardFor(const DefineLine& define, const SourceText& file) {
    const std::string lineEnd = containsText(file.text, "\r\n") ? "\r\n" : "\n";
    const Location start = placeIn(file, define.undefMark.value_or(define.mark));
    const Location end = placeIn(file, endOfDirective(file.text, define.body));
    return {"Put it inside #ifndef " + define.name,
            Fix::EditText{{{end, end, lineEnd + "#endif"}, {start, start, "#ifndef " + define.name + lineEnd}}}};
}

OverriddenName overrideBy(const DefineLine& define, const SourceText& file, bool isMacro) {
    std::string_view body = std::string_view(file.text).substr(define.body);
    body = takeLine(body);
    OverriddenName overridden{define.name,
                              std::string(trimmed(body.substr(0, std::min(body.find("//"), body.find("/*")))))};
    const std::string fileName = Path(file.path).filename();
    const Location where = placeIn(file, define.mark);
    if (isMacro)
        overridden.refusal = {Status::Invalid,
                              fmt::format("{0} defines {1} itself, so the kernel would never see another value of it. "
                                          "Put the definition between #ifndef {1} and #endif.",
                                          fileName, define.name),
                              where,
                              {guardFor(define, file)}};
    else
        overridden.refusal = {Status::Invalid,
                              fmt::format("{0} defines {1} itself, and a constant does not reach the compiler. Make "
                                          "{1} a define, and keep this line between #ifndef {1} and #endif.",
                                          fileName, define.name),
                              where};
    return overridden;
}

/// A sweep's conditions only choose values, and make no use of them.
bool isNamedInSetup(Setup setup, const std::string& name) {
    setup.sweepConditions = mapped(setup.defines, [](const Setting& define) { return define.value.text; });
    setup.sweepConditions.push_back(setup.options.text);
    for (const Sweep& axis : setup.sweep)
        append(setup.sweepConditions, axis.values);
    return mentions(setup, name);
}

/// "TWICE" for "TWICE(x)".
std::string bareNameOf(const Setting& setting) {
    return setting.name.substr(0, setting.name.find('('));
}

} // namespace

bool isNamedIn(const ProgramSource& source, const std::string& name) {
    for (const SourceText* file : filesOf(source)) {
        const std::string_view text = file->text;
        for (std::size_t at = containsText(text, name) ? 0 : text.size(); at < text.size(); at = nextInCode(text, at))
            if (std::string_view rest = text.substr(at);
                rest.starts_with(name) && wordStartAt(text, at) == at && takeWord(rest) == name)
                return true;
    }
    return false;
}

Messages unusedNamesOf(const Trial& trial, const Project& project, const ProgramSource& source) {
    Strings unused;
    for (const std::string& name : mapped(trial.values, bareNameOf))
        if (!isNamedIn(source, name) && !isNamedInSetup(project.setup, name))
            unused.push_back(name);
    if (unused.empty())
        return {};
    return {
        {Severity::Warning, fmt::format("Neither the source nor the setup uses {}, so every value gives the same run.",
                                        join(unused, ", "))}};
}

std::vector<OverriddenName> overriddenNamesOf(const Trial& trial, const Project& project, const ProgramSource& source,
                                              AnalyserClient& analyser, const DeviceLink& device, Timeout timeout,
                                              const std::stop_token& stop) {
    Strings macros;
    Strings names;
    for (const Setting& setting : trial.values) {
        const std::string name = bareNameOf(setting);
        const bool isMacro = std::ranges::any_of(source.options, [&](const std::string& option) {
            return option.starts_with("-D" + name + "=") || option.starts_with("-D" + name + "(");
        });
        if (isMacro)
            macros.push_back(name);
        if (isMacro || !isNamedInSetup(project.setup, name))
            names.push_back(name);
    }
    const auto files = filesOf(source);
    std::vector<DefineLine> lines;
    for (std::size_t file = 0; file < files.size(); ++file)
        findDefineLines(files[file]->text, file, names, lines);
    if (lines.empty())
        return {};

    // As an #error, each line that the preprocessor reaches reports itself, under whatever guard or comment.
    SourcePoint probe = pointIn(source, &device, {});
    const auto probed = filesOf(probe.source);
    for (const DefineLine& line : lines)
        probed[line.file]->text.replace(line.word, 6, "error ");
    const auto analysis = analyser.analyse({probe.source, probe.target}, timeout, stop);

    std::vector<OverriddenName> overridden;
    for (const DefineLine& line : lines) {
        const auto isReport = [&](const Message& message) {
            return message.where.line == line.line && message.text.starts_with(line.name) &&
                   Path(message.where.file).lexically_normal() == Path(files[line.file]->path).lexically_normal();
        };
        if (std::ranges::any_of(analysis->diagnostics, isReport))
            overridden.push_back(overrideBy(line, *files[line.file], contains(macros, line.name)));
    }
    return overridden;
}

Messages checkGivenValues(const Trial& trial, const Project& project, const ProgramSource& source,
                          AnalyserClient& analyser, const DeviceLink& device, Timeout timeout,
                          const std::stop_token& stop) {
    if (trial.values.empty())
        return {};
    for (const OverriddenName& name : overriddenNamesOf(trial, project, source, analyser, device, timeout, stop))
        if (const Setting* given = findNamed(trial.values, name.name); !given || given->value.text != name.ownValue)
            throw Failure(name.refusal);
    return unusedNamesOf(trial, project, source);
}

} // namespace kp
