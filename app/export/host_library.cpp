#include "export/host_library.h"

#include "base/lists.h"
#include "data/rounding.h"
#include "export/host_numbers.h"

namespace kp {

void HostLibrary::add(std::string name, std::string code) {
    m_entries.push_back({std::move(name), std::move(code)});
}

void HostLibrary::addAll(std::string_view file) {
    constexpr std::string_view mark = "\n@ ";
    for (std::size_t at = file.find(mark); at != std::string_view::npos;) {
        const std::size_t start = at + mark.size();
        at = file.find(mark, start);
        std::string_view code = file.substr(start, at - start);
        const Strings head = splitWords(takeLine(code));
        if (head.size() == 1)
            add(head[0], std::string(trimmed(code)));
        for (std::size_t index = 1; index < head.size(); ++index) {
            const Scalar scalar = scalarNamed(head[index]).value();
            const Strings parts{head[index], hostScalar(m_language, scalar), printFormat(m_language, scalar),
                                fmt::format("{:g}", defaultRatioOf(scalar))};
            add(phrase(head[0], parts), phrase(trimmed(code), parts));
        }
    }
}

Strings HostLibrary::names() const {
    return namesOf(m_entries);
}

void HostLibrary::collect(const Entry& entry, std::vector<const Entry*>& found, std::set<const Entry*>& seen) const {
    if (!seen.insert(&entry).second)
        return;
    const std::set<std::string> used = namesUsedIn(m_language, entry.code);
    for (const Entry& other : m_entries)
        if (used.contains(other.name))
            collect(other, found, seen);
    found.push_back(&entry);
}

Strings HostLibrary::neededBy(std::string_view code) const {
    std::vector<const Entry*> ordered;
    std::set<const Entry*> needed;
    const Entry user{"", std::string(code)};
    collect(user, ordered, needed);

    ordered.clear();
    std::set<const Entry*> seen;
    for (const Entry& entry : m_entries)
        if (needed.contains(&entry))
            collect(entry, ordered, seen);
    return mapped(ordered, [](const Entry* entry) { return entry->code; });
}

} // namespace kp
