#include "simulator/array.h"

namespace kp {

Range Array::elementsAt(std::uint64_t offset, std::uint64_t size) const {
    const std::uint64_t first = offset / elementSize;
    return {first, (offset + size - 1) / elementSize - first + 1};
}

std::string Array::cellAt(std::int64_t offset) const {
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

std::string Array::extent() const {
    return buffer || shape.size() < 2 ? counted(count(), "element")
                                      : describe(Sizes(shape.rbegin(), shape.rend())) + " elements";
}

} // namespace kp
