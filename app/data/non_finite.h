#pragma once

#include "data/elements.h"

namespace kp {

enum class NonFinite { NaN, Infinity };

/// "1 NaN", "2 infinities".
std::string countedNonFinite(std::uint64_t count, NonFinite kind);

/// Some numbers of an array, and the place of the first.
struct CellTally {
    std::uint64_t count = 0;
    std::uint64_t element = 0;
    std::size_t field = 0;

    void add(const CellTally& other);
};

/// An array that a run has had, with what it held before.
struct BeforeAndAfter {
    const Elements* before;
    const Elements* after;
};

struct NonFiniteCells {
    CellTally nans;
    CellTally infinities;

    const CellTally& of(NonFinite kind) const { return kind == NonFinite::NaN ? nans : infinities; }
};

/// Leaves out those that were given: where one of `given` with as many elements and fields held that kind of value at
/// the same place, and still does. Those arrays are read only where something is found.
NonFiniteCells findNonFinite(const Elements& elements, const std::vector<BeforeAndAfter>& given = {});

} // namespace kp
