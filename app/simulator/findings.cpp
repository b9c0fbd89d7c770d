#include "simulator/findings.h"

namespace kp {

/// A read that comes before its write for want of a barrier also finds nothing there, but that is one bug.
bool Findings::echoesRace(const Finding& finding) const {
    const auto race = m_positions.find({Kind::Race, finding.codeLine});
    return finding.kind == Kind::Uninitialised && race != m_positions.end() &&
           m_found[race->second].array == finding.array;
}

void Findings::clear() {
    const std::lock_guard lock(m_mutex);
    m_found.clear();
    m_positions.clear();
}

Messages Findings::messages() const {
    const std::lock_guard lock(m_mutex);
    constexpr std::size_t maxMessages = 200;
    Messages messages;
    for (const Finding& finding : m_found)
        if (!echoesRace(finding) && messages.size() < maxMessages)
            messages.push_back(
                {.text =
                     finding.text + (finding.count > 1 ? fmt::format(" ({} times on this line)", finding.count) : ""),
                 .where = finding.codeLine->where,
                 .related = finding.related ? finding.related->where : Location()});
    return messages;
}

} // namespace kp
