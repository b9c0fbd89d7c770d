#pragma once

#include "data/elements.h"

#include <stop_token>

namespace kp {

/// NaNs are counted, and left out of the other figures. A long double holds every 64-bit integer.
struct Statistics {
    std::uint64_t count = 0;
    std::uint64_t nans = 0;
    long double min = __builtin_huge_vall();
    long double max = -__builtin_huge_vall();
    long double sum = 0;
    Scalar widest = Scalar::Char; ///< Says how many digits the figures deserve.

    void add(const Statistics& other);
    /// "count 4 · min 1 · max 4 · mean 2.5 · sum 10".
    std::string describe() const;
};

/// Of some of the layout's columns, over some ranges of elements. After a stop, the figures are incomplete.
Statistics statisticsOf(const Elements& elements, const std::vector<Range>& ranges,
                        const std::vector<std::size_t>& columns, const std::stop_token& stop = {});

} // namespace kp
