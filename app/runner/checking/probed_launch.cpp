#include "runner/checking/probed_launch.h"

#include "runner/checking/shadows.h"

namespace kp {

Range ProbedArray::elementsAt(std::uint64_t offset, std::uint64_t size) const {
    const std::uint64_t first = offset / elementSize;
    return {first, (offset + size - 1) / elementSize - first + 1};
}

std::string ProbedArray::cellAt(std::int64_t offset) const {
    const auto floorDivided = [](std::int64_t value, std::uint64_t by) {
        const auto divisor = static_cast<std::int64_t>(by);
        return value / divisor - (value % divisor < 0);
    };
    std::int64_t index = floorDivided(offset, elementSize);
    if (shape.empty() && index == 0)
        return name;
    std::string inner;
    // A kernel indexes a buffer with one number, whatever its shape.
    for (std::size_t axis = 0; axis + 1 < shape.size() && !buffer; ++axis) {
        const std::int64_t outer = floorDivided(index, shape[axis]);
        inner.insert(0, fmt::format("[{}]", index - outer * static_cast<std::int64_t>(shape[axis])));
        index = outer;
    }
    return fmt::format("{}[{}]{}", name, index, inner);
}

std::string ProbedArray::extent() const {
    return buffer || shape.size() < 2 ? counted(product(shape), "element")
                                      : describe(Sizes(shape.rbegin(), shape.rend())) + " elements";
}

Sizes ProbedLaunch::groups() const {
    Sizes counts;
    for (std::size_t axis = 0; axis < sizes.global.size(); ++axis)
        counts.push_back(cellsIn(sizes.global[axis], sizes.local[axis]));
    return counts;
}

std::optional<ProbedArray> ProbedLaunch::arrayOf(std::size_t id) const {
    if (id != KP_NOTHING && id >= program->firstVariable) {
        const ProbedVariable& variable = program->variables.at(id - program->firstVariable);
        return ProbedArray{variable.name, variable.space, std::max<std::uint64_t>(1, variable.elementSize),
                           variable.shape};
    }
    if (id >= launch->arguments.size())
        return std::nullopt;
    const Parameter& parameter = launch->arguments[id].parameter;
    if (parameter.space == Space::Local)
        return ProbedArray{parameter.name, Space::Local, parameter.type.size, {localBytes[id] / parameter.type.size}};
    const auto* given = std::get_if<ArgumentPlan::Buffer>(&launch->arguments[id].value);
    if (!given)
        return std::nullopt;
    const BufferPlan& buffer = plan->buffers[given->index];
    return ProbedArray{buffer.name, parameter.space, elementSizeOf(buffer.storage), buffer.storage.shape, given->index};
}

Access accessOf(const kp_entry& touch) {
    if (touch.kind & KP_ATOMIC)
        return Access::Atomic;
    return touch.kind & KP_WRITE ? Access::Write : Access::Read;
}

std::string_view verbOf(Access access) {
    return std::array{"reads", "writes", "atomically changes"}.at(static_cast<std::size_t>(access));
}

std::string lineOf(const Location& where, const Location& from) {
    return fmt::format("line {}{}", where.line,
                       where.file == from.file ? "" : " of " + Path(where.file).filename().string());
}

Location wholeLineOf(const Location& where) {
    return {where.file, where.line};
}

} // namespace kp
