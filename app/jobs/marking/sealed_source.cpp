#include "jobs/marking/sealed_source.h"

namespace kp {
namespace {

constexpr std::string_view ending = "_sealed_by_kernelpad";
constexpr std::size_t nowhere = std::string_view::npos;

/// A backslash at the end of a line joins it to the next, even within a word.
std::size_t afterSplices(std::string_view text, std::size_t at) {
    while (true) {
        const std::string_view rest = text.substr(at);
        const std::size_t backslash = rest.starts_with('\\') ? 1 : rest.starts_with("?\?/") ? 3 : 0;
        const std::size_t lineEnd = backslash == 0 ? nowhere : text.find_first_not_of(" \t\f\v", at + backslash);
        if (lineEnd == nowhere || (text[lineEnd] != '\n' && text[lineEnd] != '\r'))
            return at;
        const std::string_view pair = text.substr(lineEnd, 2);
        at = lineEnd + (pair == "\r\n" || pair == "\n\r" ? 2 : 1);
    }
}

/// The offset after `word`, if it is spelled from `at` and no letter follows it.
std::size_t endOfWord(std::string_view text, std::size_t at, std::string_view word) {
    std::size_t end = at;
    for (const char letter : word) {
        if (at == text.size() || text[at] != letter)
            return nowhere;
        end = at + 1;
        at = afterSplices(text, end);
    }
    return at < text.size() && isWordCharacter(text[at]) ? nowhere : end;
}

/// What stands between the quotes or angle brackets at the start of `rest`.
std::string headerNameAt(std::string_view rest) {
    constexpr std::size_t longestName = 255;
    rest = rest.substr(0, longestName);
    rest = trimmed(takeLine(rest));
    const std::size_t end = rest.starts_with('"')   ? rest.find('"', 1)
                            : rest.starts_with('<') ? rest.find('>')
                                                    : nowhere;
    return end == nowhere ? "" : std::string(rest.substr(1, end - 1));
}

} // namespace

SealedSource::SealedSource(std::string_view source, const std::function<bool(const std::string&)>& mayInclude) {
    std::size_t copied = 0;
    for (std::size_t at = 0; at < source.size(); ++at)
        for (const char* word : {"include", "include_next", "include_macros", "import", "embed"}) {
            const std::size_t end = endOfWord(source, at, word);
            if (end == nowhere || mayInclude(headerNameAt(source.substr(end))))
                continue;
            m_text.append(source.substr(copied, end - copied)).append(ending);
            copied = end;
        }
    m_text.append(source.substr(copied));
}

void SealedSource::explain(Message& message) const {
    std::string_view rest = m_text;
    std::string_view line;
    for (int number = 0; number < message.where.line && !rest.empty(); ++number)
        line = takeLine(rest);
    message.text = containsText(line, ending) && containsText(message.text, "preprocessing directive")
                       ? "An answer is one file. It may include only the .h files that come with the task."
                       : replaced(message.text, ending, "");
}

} // namespace kp
