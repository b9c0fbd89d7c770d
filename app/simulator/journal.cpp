#include "simulator/journal.h"

#include <map>

namespace kp {
namespace {

constexpr std::size_t maxEntries = 2'000'000;
constexpr std::size_t maxTouches = 10'000;

void coalesce(std::vector<Range>& ranges) {
    std::ranges::sort(ranges, {}, &Range::first);
    std::vector<Range> joined;
    for (const Range& range : ranges)
        if (joined.empty() || joined.back().end() < range.first)
            joined.push_back(range);
        else
            joined.back().count = std::max(joined.back().end(), range.end()) - joined.back().first;
    ranges = std::move(joined);
}

} // namespace

void Journal::add(const Use& use, const Array& array, Range elements) {
    m_cut = m_entries.size() == maxEntries;
    if (m_cut)
        return;
    m_entries.push_back({use, &array, elements});
    ++m_launches.back().entries.count;
}

CellHistory Journal::history(const WhoTouched& request) const {
    CellHistory history{.cut = m_cut};
    for (std::size_t number = 0; number < m_launches.size(); ++number) {
        const Launch& launch = m_launches[number];
        std::map<std::tuple<std::uint64_t, const CodeLine*, Access>, std::size_t> positions;
        for (std::uint64_t index = launch.entries.first; index < launch.entries.end(); ++index) {
            const auto& [use, array, elements] = m_entries[index];
            if (array->buffer != request.buffer || request.element < elements.first ||
                request.element >= elements.end())
                continue;
            const auto [place, isNew] =
                positions.try_emplace({use.item, use.codeLine, use.access}, history.touches.size());
            if (isNew && history.touches.size() == maxTouches)
                return {std::move(history.touches), true};
            if (isNew)
                history.touches.push_back(
                    {{number, launch.sizes.idOf(use.item)}, launch.kernel, use.codeLine->where, use.access});
            ++history.touches[place->second].times;
        }
    }
    return history;
}

Footprint Journal::footprint(const WorkItem& item) const {
    if (item.launch >= m_launches.size() || item.id.size() != m_launches[item.launch].sizes.global.size())
        refuse("The check had no such work-item.");
    const Launch& launch = m_launches[item.launch];
    const Sizes origin = launch.sizes.idOf(0);
    std::uint64_t position = 0;
    for (std::size_t axis = origin.size(); axis-- > 0;)
        position = position * launch.sizes.global[axis] + item.id[axis] - origin[axis];

    Footprint footprint{.cut = m_cut && launch.entries.end() == m_entries.size()};
    std::map<const Array*, std::size_t> positions;
    for (std::uint64_t index = launch.entries.first; index < launch.entries.end(); ++index) {
        const auto& [use, array, elements] = m_entries[index];
        if (use.item != position)
            continue;
        const auto [place, isNew] = positions.try_emplace(array, footprint.arrays.size());
        if (isNew)
            footprint.arrays.push_back({array->name, array->buffer, array->space == Space::Local, array->shape});
        if (use.access != Access::Write)
            footprint.arrays[place->second].read.push_back(elements);
        if (use.access != Access::Read)
            footprint.arrays[place->second].written.push_back(elements);
    }
    for (TouchedArray& array : footprint.arrays) {
        coalesce(array.read);
        coalesce(array.written);
    }
    return footprint;
}

} // namespace kp
