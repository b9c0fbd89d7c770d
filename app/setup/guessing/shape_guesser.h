#pragma once

#include "setup/guessing/variations.h"

namespace kp {

/// The simplest shape that holds `needs` elements, one number for each launch, so that it stays right when the user
/// changes a constant. It is made from one of `likely`, of which the first are preferred.
Strings guessShape(const Variations& variations, const std::vector<double>& needs, const std::vector<Strings>& likely);

} // namespace kp
