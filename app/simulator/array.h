#pragma once

#include "protocol/check.h"
#include "protocol/signature.h"

namespace kp {

/// A buffer, an array or a variable, as the user knows it.
struct Array {
    std::string name;
    Space space = Space::Private;
    std::uint64_t elementSize = 1;
    Sizes shape; ///< x first, so float[3][8] is 8 × 3. Empty for a plain variable.
    std::optional<std::size_t> buffer;

    std::uint64_t count() const { return product(shape); }
    /// The elements that some bytes inside the array belong to.
    Range elementsAt(std::uint64_t offset, std::uint64_t size) const;
    /// "tile[2][5]", for the element that holds a byte, which may lie outside the array.
    std::string cellAt(std::int64_t offset) const;
    /// "10 elements", "3 × 8 elements".
    std::string extent() const;
};

/// A line of the source, with the number of times that it has used memory.
using CodeLine = LineTraffic;

/// One work-item's use of memory.
struct Use {
    CodeLine* codeLine = nullptr;
    std::uint64_t item = 0; ///< Its linear position in the launch.
    Access access = Access::Read;
    bool isCollective = false; ///< Part of a copy that the whole group makes.
};

} // namespace kp
