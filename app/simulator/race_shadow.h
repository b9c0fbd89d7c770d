#pragma once

#include "simulator/array.h"

#include <array>
#include <unordered_map>

namespace kp {

/// A use, and what orders it against others: only a barrier between two uses by one group does.
struct TimedUse {
    Use use;
    std::uint32_t group = 0;
    std::uint32_t barriers = 0; ///< That the group had passed for this kind of memory.
};

/// The earlier uses of one array in one launch. It relies on the simulator's order: a group runs to its end before
/// the next begins, and a work-item to its next barrier. One use of each kind a byte is then enough to remember.
class RaceShadow {
public:
    struct Conflict {
        TimedUse earlier;
        std::uint64_t offset = 0;
    };

    /// Adds a use, and returns the first that it races with. Writes of the value that is there already do not race
    /// with other writes: setting a flag from many work-items is a common, harmless habit.
    std::optional<Conflict> add(const TimedUse& now, Range bytes, bool keepsValue);
    void clear() { *this = {}; }
    bool isFull() const { return m_cells >= maxCells; }

private:
    using Cell = std::array<TimedUse, 3>; ///< By Access.

    static constexpr std::uint64_t maxCells = 2 << 20;
    static constexpr std::uint64_t pageBytes = 256;
    static constexpr std::uint64_t wordBytes = 4;

    /// A cell for each word, until some use takes less than a word; from then on for each byte.
    std::vector<Cell>& pageAt(std::uint64_t offset, bool needsBytes);

    std::unordered_map<std::uint64_t, std::vector<Cell>> m_pages;
    std::uint64_t m_cells = 0;
};

} // namespace kp
