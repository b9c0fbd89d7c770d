#include "protocol/source.h"

#include <algorithm>

namespace kp {

std::optional<int> languageChosenBy(const Strings& options) {
    constexpr std::string_view start = "-cl-std=cl";
    std::optional<int> language;
    for (const std::string& option : options) {
        if (!lowerCase(option).starts_with(start))
            continue;
        const std::string name = option.substr(start.size());
        if (name.size() == 3 && isDigit(name[0]) && isDigit(name[2]))
            language = 100 * (name[0] - '0') + 10 * (name[2] - '0');
        else if (containsText(name, "++"))
            language = name.ends_with("2021") ? 300 : 200;
    }
    return language;
}

std::string optionChoosing(int language) {
    return "-cl-std=CL" + versionText(language);
}

std::string versionText(int version) {
    return std::to_string(version / 100) + "." + std::to_string(version / 10 % 10);
}

Strings optionsWithMainAlias(const ProgramSource& source) {
    const auto mentionsMain = [](const SourceText& file) { return containsText(file.text, "main"); };
    Strings options = source.options;
    if (mentionsMain(source.main) || std::ranges::any_of(source.headers, mentionsMain))
        options.push_back("-Dmain=" + std::string(mainAlias));
    return options;
}

} // namespace kp
