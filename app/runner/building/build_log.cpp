#include "runner/building/build_log.h"

#include "base/files.h"
#include "base/lists.h"

#include <algorithm>
#include <array>

namespace kp {
namespace {

std::optional<Severity> takeSeverity(std::string_view& text) {
    constexpr std::array<std::pair<std::string_view, Severity>, 4> labels{{{"fatal error:", Severity::Error},
                                                                           {"error:", Severity::Error},
                                                                           {"warning:", Severity::Warning},
                                                                           {"note:", Severity::Note}}};
    for (const auto& [label, severity] : labels)
        if (text.starts_with(label)) {
            text = trimmed(text.substr(label.size()));
            return severity;
        }
    return std::nullopt;
}

/// Takes ":123".
int takeNumber(std::string_view& text) {
    if (!text.starts_with(':'))
        return 0;
    const std::string_view digits(text.begin() + 1, std::find_if_not(text.begin() + 1, text.end(), isDigit));
    text.remove_prefix(digits.size() + 1);
    return digits.size() > 9 ? 0 : static_cast<int>(parseCount(digits).value_or(0));
}

/// Takes "file:line:column: ", in which PoCL may put " <Spelling=...>" before the last colon.
std::optional<Location> takeLocation(std::string_view& text) {
    for (auto colon = text.find(':'); colon != std::string_view::npos; colon = text.find(':', colon + 1)) {
        std::string_view rest = text.substr(colon);
        const int line = takeNumber(rest);
        const int column = takeNumber(rest);
        const std::size_t end = rest.starts_with(" <Spelling=") ? rest.find(">: ") + 1 : 0;
        if (line == 0 || column == 0 || !rest.substr(end).starts_with(':'))
            continue;
        Location where{std::string(text.substr(0, colon)), line, column};
        text = trimmed(rest.substr(end + 1));
        return where;
    }
    return std::nullopt;
}

} // namespace

std::string userPathOf(std::string_view name, const ProgramSource& source) {
    std::string path = Path(name).lexically_normal();
    if (std::ranges::find(source.headers, path, &SourceText::path) != source.headers.end())
        return path;
    // The last two are Adreno's and ROCm's. Intel's is a number.
    constexpr std::array namesOfSource{"<kernel>", "<source>", "BC-src-code", "CompileSource"};
    const bool isSource =
        name.ends_with(".cl") || parseCount(name) || contains(namesOfSource, Path(name).filename().string());
    return isSource ? source.main.path : "";
}

Messages parseBuildLog(std::string_view log, const ProgramSource& source) {
    constexpr std::size_t maxMessages = 200;
    Messages messages;
    while (!log.empty() && messages.size() < maxMessages) {
        std::string_view line = takeLine(log);
        if (line.starts_with(' ') || line.starts_with('\t')) // A quoted line of the source.
            continue;
        // PoCL puts the severity before the place, and the others after it.
        std::optional<Severity> severity = takeSeverity(line);
        Location where = takeLocation(line).value_or(Location{});
        if (!severity)
            severity = takeSeverity(line);
        if (!severity)
            continue;
        where.file = where.line > 0 ? userPathOf(where.file, source) : "";
        messages.push_back({*severity, std::string(line), where.file.empty() ? Location{} : where});
    }
    return messages;
}

} // namespace kp
