#include "simulator/race_shadow.h"

namespace kp {
namespace {

bool isSettled(const TimedUse& earlier, const TimedUse& now) {
    return !earlier.use.codeLine || (earlier.group == now.group && earlier.barriers != now.barriers);
}

bool races(const TimedUse& earlier, const TimedUse& now, bool keepsValue) {
    if (isSettled(earlier, now) || earlier.use.item == now.use.item)
        return false;
    return earlier.use.access != now.use.access || (now.use.access == Access::Write && !keepsValue);
}

} // namespace

std::vector<RaceShadow::Cell>& RaceShadow::pageAt(std::uint64_t offset, bool needsBytes) {
    std::vector<Cell>& page = m_pages[offset / pageBytes];
    const std::size_t before = page.size();
    if (page.empty())
        page.resize(pageBytes / wordBytes);
    if (needsBytes && page.size() < pageBytes) {
        page.resize(pageBytes);
        for (std::size_t byte = pageBytes - 1; byte > 0; --byte)
            page[byte] = page[byte / wordBytes];
    }
    m_cells += page.size() - before;
    return page;
}

std::optional<RaceShadow::Conflict> RaceShadow::add(const TimedUse& now, Range bytes, bool keepsValue) {
    std::optional<Conflict> conflict;
    const bool needsBytes = bytes.first % wordBytes != 0 || bytes.count % wordBytes != 0;
    for (std::uint64_t offset = bytes.first; offset < bytes.end();) {
        std::vector<Cell>& page = pageAt(offset, needsBytes);
        const std::uint64_t step = pageBytes / page.size();
        Cell& cell = page[offset % pageBytes / step];
        for (const TimedUse& earlier : cell)
            if (!conflict && races(earlier, now, keepsValue))
                conflict = {earlier, offset};
        if (TimedUse& kept = cell[static_cast<std::size_t>(now.use.access)]; isSettled(kept, now))
            kept = now;
        offset += step;
    }
    return conflict;
}

} // namespace kp
