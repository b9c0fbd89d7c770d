#pragma once

#include "jobs/run/outcome.h"

namespace kp {

/// A buffer as one run left it, for other runs to be matched against.
struct ReferenceBuffer {
    std::string name;
    SharedElements values;
    Tolerance tolerance; ///< That of its [expect], if it has one.
};

/// All buffers, since a driver may write one that Clang takes for an input. They are read from the outcome's runner
/// when needed.
std::vector<ReferenceBuffer> referenceOf(const Outcome& outcome);

/// A buffer that differs, or not, from the reference.
struct Difference {
    std::string name;
    MatchResult result;
    SharedElements values;
    SharedElements reference;
    std::shared_ptr<const Matcher> matcher; ///< Reads `values` and `reference`.

    /// For buffers that differ. `source` names the reference.
    Failure asFailure(std::string_view source) const;
};

/// Nothing if the outcome has no buffer of that name, type and shape.
std::optional<Difference> differenceFrom(const ReferenceBuffer& reference, const Outcome& outcome);

} // namespace kp
