#include "export/host_names.h"

namespace kp {

HostNames::HostNames(std::string_view reserved, const Strings& taken) : m_taken(taken.begin(), taken.end()) {
    while (!reserved.empty()) {
        const std::string_view line = takeLine(reserved);
        for (const std::string& word : splitWords(line.starts_with('@') ? "" : line))
            if (word.ends_with('*'))
                m_reservedStarts.push_back(word.substr(0, word.size() - 1));
            else
                m_taken.insert(word);
    }
}

std::string HostNames::claim(std::string_view wish) {
    std::string plain = withPlainCharacters(wish);
    if (plain.empty() || isDigit(plain[0]) || plain[0] == '_')
        plain.insert(0, "v");
    const bool isReserved =
        std::ranges::any_of(m_reservedStarts, [&](auto& start) { return plain.starts_with(start); });
    for (int attempt = isReserved;; ++attempt) {
        std::string name = plain + (attempt > 0 ? "_" : "") + (attempt > 1 ? std::to_string(attempt) : "");
        if (m_taken.insert(name).second)
            return name;
    }
}

std::string withPlainCharacters(std::string_view text, std::string_view allowed) {
    std::string plain(text);
    std::ranges::replace_if(
        plain,
        [&](char c) {
            return !isWordCharacter(c) && !containsText(allowed, {&c, 1});
        },
        '_');
    return plain;
}

} // namespace kp
