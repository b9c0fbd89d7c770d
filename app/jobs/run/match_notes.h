#pragma once

#include "data/matching.h"

namespace kp {

/// All that there is to say of a match, so that every job says the same. If values differ, the first message is the
/// error: "In v, 3 of 8 values differ from REFERENCE. v[5] is 0, not 5." The rest are notes: that the differences look
/// like rounding, with the tolerance that would pass; and how many values needed the typical one.
/// `reference` is such as "what is expected" or "pocl:0", and `where` is its place in the setup, if it has one.
Messages describeMatch(const MatchResult& result, const std::string& buffer, const Layout& layout,
                       std::string_view reference, const Location& where = {});

} // namespace kp
