#include "setup/tracing/tracer.h"

#include "base/lists.h"
#include "setup/tracing/item_tracer.h"

namespace kp {
namespace {

using DataValues = ItemTracer::DataValues;

constexpr long stepsForEdges = 100000;
constexpr long stepsForGroup = 200000;

/// The most telling first.
std::vector<PerAxis> edgesOf(const LaunchValues& launch) {
    const auto all = [](double inset) { return PerAxis{inset, inset, inset}; };
    const PerAxis groupEnd{launch.local[0] - 1, launch.local[1] - 1, launch.local[2] - 1};
    const PerAxis middle{launch.global[0] / 2, launch.global[1] / 2, launch.global[2] / 2};
    std::vector<PerAxis> positions;
    for (const PerAxis& insets : {all(0), groupEnd, all(1), all(2), middle, all(3), all(4), all(8)})
        for (const unsigned farSides : {7, 0, 1, 2, 4, 3, 5, 6}) {
            PerAxis position{};
            for (std::size_t axis = 0; axis < 3; ++axis) {
                const double last = launch.global[axis] - 1;
                const double depth = std::min(last, std::floor(insets[axis]));
                position[axis] = farSides >> axis & 1 ? last - depth : depth;
            }
            if (!contains(positions, position))
                positions.push_back(position);
        }
    return positions;
}

std::vector<PerAxis> lastGroupOf(const LaunchValues& launch) {
    std::vector<PerAxis> positions;
    for (int item = 0; item < std::min(launch.groupItems(), 1024.0); ++item) {
        PerAxis& position = positions.emplace_back();
        double rest = item;
        for (std::size_t axis = 0; axis < 3; rest = std::floor(rest / launch.local[axis++]))
            position[axis] =
                std::max(0.0, launch.global[axis] - launch.local[axis]) + std::fmod(rest, launch.local[axis]);
    }
    return positions;
}

/// Compares a work-item that is clear of the borders with its neighbour in each dimension.
long findSlopes(ItemTracer& tracer, TraceRecorder& recorder, const FunctionSketch& kernel, const LaunchValues& launch) {
    long steps = 0;
    const auto firstAccessesOf = [&](const PerAxis& position) {
        TraceRecorder::FirstAccesses accesses;
        recorder.firstAccesses = &accesses;
        steps += tracer.run(kernel, position, DataValues::Greatest);
        recorder.firstAccesses = nullptr;
        return accesses;
    };
    PerAxis inner{};
    for (std::size_t axis = 0; axis < 3; ++axis)
        inner[axis] = launch.global[axis] > 5 ? 4 : 0;
    const TraceRecorder::FirstAccesses own = firstAccessesOf(inner);
    for (std::size_t axis = 0; axis < 3 && steps < stepsForEdges; ++axis) {
        PerAxis neighbour = inner;
        if (++neighbour[axis] >= launch.global[axis])
            continue;
        for (const auto& [reach, access] : firstAccessesOf(neighbour))
            if (const auto same = own.find(reach); same != own.end() && same->second.second == access.second)
                reach->slopes[axis] = std::abs(access.first - same->second.first);
    }
    return steps;
}

} // namespace

Trace traceKernel(const Signature& kernel, const std::vector<KernelInput>& inputs,
                  const std::vector<FunctionSketch>& functions, const LaunchValues& launch, TracedItems items) {
    TraceRecorder recorder(kernel.parameters.size());
    Trace& trace = recorder.trace;
    const FunctionSketch* function = findNamed(functions, kernel.name);
    if (!function)
        return trace;
    ItemTracer tracer(kernel, inputs, functions, launch, recorder);
    std::vector<long> costs;
    const auto runAll = [&](const std::vector<PerAxis>& positions, DataValues data, long budget) {
        const long end = trace.steps + budget;
        for (const PerAxis& position : positions)
            if (trace.steps < end)
                trace.steps += costs.emplace_back(tracer.run(*function, position, data));
    };
    const std::vector<PerAxis> edges = edgesOf(launch);
    runAll(edges, DataValues::Greatest, stepsForEdges);
    runAll({PerAxis(), edges.front()}, DataValues::Least, stepsForEdges / 2);
    const bool dataSteers =
        (trace.roles.loopBounds & trace.roles.spans).any() || std::ranges::any_of(trace.reaches, &Reach::followsData);
    if (dataSteers)
        for (const DataValues data : {DataValues::GreatestFirst, DataValues::LeastFirst})
            runAll({edges.front()}, data, stepsForEdges);
    trace.work = static_cast<double>(std::ranges::max(costs)) * launch.items();
    trace.steps += findSlopes(tracer, recorder, *function, launch);
    const bool missesWriters =
        std::ranges::any_of(trace.reaches, &Reach::readsUnwritten) ||
        std::ranges::any_of(trace.arrays, [](const auto& array) { return array.second.readsUnwritten(); });
    if ((items == TracedItems::AndLastGroup || missesWriters) && trace.usesGroups)
        runAll(lastGroupOf(launch), DataValues::Greatest, stepsForGroup);
    return std::move(trace);
}

} // namespace kp
