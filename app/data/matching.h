#pragma once

#include "data/elements.h"

namespace kp {

/// With nothing set, the default rule applies. Otherwise a value matches if it meets either kind of limit.
struct Tolerance {
    std::optional<std::uint64_t> ulp;
    std::optional<double> rtol;
    std::optional<double> atol;

    bool isDefault() const { return !ulp && !rtol && !atol; }
    bool operator==(const Tolerance&) const = default;
};

/// The largest error of one kind, and the element that has it.
struct WorstError {
    double size = 0;
    std::uint64_t element = 0;
};

struct Mismatch {
    std::uint64_t element = 0;
    std::size_t field = 0;
    std::string got;
    std::string wanted;
};

/// Counts are of scalars, not elements.
struct MatchResult {
    std::uint64_t values = 0;
    std::uint64_t mismatches = 0;
    std::uint64_t forgiven = 0; ///< Matched only because they are small beside the typical wanted value.
    std::optional<Mismatch> first;
    WorstError absolute;
    WorstError relative;
    WorstError ulp;
    std::optional<Tolerance> rounding; ///< What would pass, if there are mismatches and all look like rounding.
};

enum class Direction { Forwards, Backwards };

/// Compares two arrays of one layout and length. Both must outlive it and stay unchanged.
class Matcher {
public:
    Matcher(const Elements& got, const Elements& wanted, Tolerance tolerance);

    const MatchResult& result() const { return m_result; }
    /// One flag for each field of each element in `range`: 1 where they differ.
    Bytes mismatchFlags(Range range) const;
    /// The nearest mismatching element beyond `from`, going round at the ends.
    std::optional<std::uint64_t> find(std::uint64_t from, Direction direction) const;

private:
    MatchResult matchAll() const;
    MatchResult matchPiece(Range range, std::byte* flags) const;

    const Elements& m_got;
    const Elements& m_wanted;
    Tolerance m_tolerance;
    std::vector<double> m_typical;
    MatchResult m_result;
};

} // namespace kp
