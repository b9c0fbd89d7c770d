#include "language/source_scanning.h"

#include "base/text.h"

namespace kp {

std::size_t nextInCode(std::string_view text, std::size_t at) {
    if (text[at] == '/' && text.substr(at, 2) == "//")
        return std::min(text.find('\n', at), text.size());
    if (text[at] == '/' && text.substr(at, 2) == "/*")
        return std::min(text.find("*/", at + 2), text.size()) + 2;
    if (text[at] != '"' && text[at] != '\'')
        return at + 1;
    std::size_t end = at + 1;
    while (end < text.size() && text[end] != text[at] && text[end] != '\n')
        end += text[end] == '\\' ? 2 : 1;
    return end + 1;
}

std::size_t closingBracketAfter(std::string_view text, std::size_t open) {
    int depth = 0;
    for (std::size_t at = open; at < text.size() && text[open] == '('; at = nextInCode(text, at))
        if ((depth += (text[at] == '(') - (text[at] == ')')) == 0)
            return at;
    return std::string_view::npos;
}

std::size_t wordStartAt(std::string_view text, std::size_t end) {
    while (end > 0 && isWordCharacter(text[end - 1]))
        --end;
    return end;
}

} // namespace kp
