#pragma once

#include "data/matching.h"
#include "data/statistics.h"
#include "protocol/series.h"

namespace kp {

struct BufferMatch {
    std::size_t buffer = 0;
    MatchResult result;
};

struct MatchExpected {
    using Reply = std::vector<BufferMatch>;
};

struct Slice {
    std::size_t buffer = 0;
    Role role = Role::Present;
    Range range;

    bool operator==(const Slice&) const = default;
};

/// The bytes follow in the reply's bulk, slice after slice.
struct SliceSizes {
    std::uint64_t values = 0; ///< 0 if there is nothing yet in that role.
    std::uint64_t flags = 0;  ///< Mismatch flags follow the Wanted values of a matched buffer.
};

struct ReadSlices {
    using Reply = std::vector<SliceSizes>;

    std::vector<Slice> slices;
};

struct FindMismatch {
    using Reply = std::optional<std::uint64_t>;

    std::size_t buffer = 0;
    std::uint64_t from = 0;
    Direction direction = Direction::Forwards;
};

struct Region {
    std::size_t buffer = 0;
    Role role = Role::Present;
    std::vector<Range> ranges;
    std::vector<std::size_t> columns;
};

struct Summarise {
    using Reply = Statistics;

    std::vector<Region> regions;
};

} // namespace kp
