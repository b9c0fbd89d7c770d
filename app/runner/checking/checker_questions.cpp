#include "base/lists.h"
#include "runner/checking/checker.h"

// What a Checker can be asked once its check has ended.

namespace kp {
namespace {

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

void watchBytes(kp_description& description, Range bytes) {
    description.flags |= KP_WATCHED;
    description.watchedFrom = bytes.first;
    description.watchedTo = bytes.end();
    description.watchedGroup = ~0U;
}

void addTouches(CellHistory& history, const ProbedLaunch& launch, std::vector<kp_entry> entries) {
    constexpr std::size_t mostTouches = 10'000;
    std::ranges::stable_sort(entries, {},
                             [](const kp_entry& entry) { return std::tie(entry.group, entry.clock, entry.item); });
    std::map<std::tuple<std::uint64_t, Location, Access>, std::size_t> positions;
    for (const kp_entry& entry : entries) {
        const Location where = wholeLineOf(launch.siteOf(entry).where);
        const auto [place, isNew] = positions.try_emplace({entry.item, where, accessOf(entry)}, history.touches.size());
        if (isNew && history.touches.size() == mostTouches) {
            history.cut = true;
            return;
        }
        if (isNew)
            history.touches.push_back(
                {{launch.number, launch.sizes.idOf(entry.item)}, launch.launch->kernel, where, accessOf(entry)});
        ++history.touches[place->second].times;
    }
}

Footprint footprintIn(const ProbedLaunch& launch, const LaunchLog& log) {
    Footprint footprint{.cut = log.isCut};
    std::map<uint, std::pair<ProbedArray, std::size_t>> known;
    for (const kp_entry& entry : log.entries) {
        if (!known.contains(entry.object)) {
            const ProbedArray array = launch.arrayOf(entry.object).value_or(ProbedArray());
            known[entry.object] = {array, footprint.arrays.size()};
            footprint.arrays.push_back({array.name, array.buffer, array.space == Space::Local, array.shape});
        }
        const auto& [array, position] = known[entry.object];
        const Range elements = array.elementsAt(entry.offset, entry.detail);
        if (accessOf(entry) != Access::Write)
            footprint.arrays[position].read.push_back(elements);
        if (accessOf(entry) != Access::Read)
            footprint.arrays[position].written.push_back(elements);
    }
    for (TouchedArray& array : footprint.arrays) {
        coalesce(array.read);
        coalesce(array.written);
    }
    return footprint;
}

} // namespace

const Checker::Checked& Checker::checked() const {
    if (!m_checked)
        refuse("These results are not those of a check.");
    return *m_checked;
}

Bytes Checker::unwritten(const ReadUnwritten& request) const {
    const Range& range = request.range;
    const auto written = checked().written.find(request.buffer);
    const std::uint64_t count = written == checked().written.end() ? 0 : written->second.size();
    if (range.first > count || range.count > count - range.first)
        refuse("The check had no such elements.");
    Bytes flags;
    for (std::uint64_t element = range.first; element < range.end(); ++element)
        flags.push_back(static_cast<std::byte>(!written->second[element]));
    return flags;
}

void Checker::replayForQuestion(ProbedRun::Options options, const std::function<void(const ProbedRun&)>& begun) {
    const Plan& present = m_around.workspace.plan();
    const auto isAlike = [](const BufferPlan& a, const BufferPlan& b) {
        return a.storage == b.storage && a.init == b.init;
    };
    if (present.steps != checked().plan.steps || !std::ranges::equal(present.buffers, checked().plan.buffers, isAlike))
        refuse("The setup has changed since the check.");
    if (!replay(checked(), std::move(options), begun).isPartial)
        m_around.workspace.matchExpected();
}

CellHistory Checker::history(const WhoTouched& request) {
    const Checked& last = checked();
    if (request.buffer >= last.plan.buffers.size())
        refuse("The check had no such buffer.");
    const std::uint64_t size = elementSizeOf(last.plan.buffers[request.buffer].storage);
    CellHistory history;
    const Shadows* shadows = nullptr;
    const auto aim = [&](const ProbedLaunch& launch, kp_header&, std::vector<kp_description>& descriptions) {
        // What happened to the memory goes with it to its new name.
        for (std::size_t index = 0; index < launch.launch->arguments.size() && !history.cut; ++index)
            if (const auto* buffer = std::get_if<ArgumentPlan::Buffer>(&launch.launch->arguments[index].value);
                buffer && shadows->of(buffer->index).memory == last.memoryAtEnd[request.buffer])
                watchBytes(descriptions[index], {request.element * size, size});
    };
    const auto take = [&](const ProbedLaunch& launch, const LaunchLog& log) {
        history.cut |= log.isCut;
        addTouches(history, launch, log.entries);
    };
    replayForQuestion({.aim = aim, .take = take}, [&](const ProbedRun& run) { shadows = &run.shadows(); });
    return history;
}

Footprint Checker::footprint(const WorkItem& item) {
    std::optional<Footprint> footprint;
    const auto isMeant = [&](const ProbedLaunch& launch) {
        return launch.number == item.launch && item.id.size() == launch.sizes.global.size();
    };
    const auto aim = [&](const ProbedLaunch& launch, kp_header& header, std::vector<kp_description>& descriptions) {
        if (!isMeant(launch))
            return;
        const Sizes origin = launch.sizes.idOf(0);
        header.watchedItem = 0;
        for (std::size_t axis = origin.size(); axis-- > 0;)
            header.watchedItem = header.watchedItem * launch.sizes.global[axis] + item.id[axis] - origin[axis];
        for (kp_description& description : descriptions)
            watchBytes(description, {0, description.size});
    };
    const auto take = [&](const ProbedLaunch& launch, const LaunchLog& log) {
        if (isMeant(launch))
            footprint = footprintIn(launch, log);
    };
    replayForQuestion({.aim = aim, .take = take});
    if (!footprint)
        refuse("The check had no such work-item.");
    return *footprint;
}

} // namespace kp
