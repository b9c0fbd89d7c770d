#include "protocol/source.h"

#include <algorithm>

namespace kp {

Strings optionsWithMainAlias(const ProgramSource& source) {
    const auto mentionsMain = [](const SourceText& file) { return containsText(file.text, "main"); };
    Strings options = source.options;
    if (mentionsMain(source.main) || std::ranges::any_of(source.headers, mentionsMain))
        options.push_back("-Dmain=" + std::string(mainAlias));
    return options;
}

} // namespace kp
