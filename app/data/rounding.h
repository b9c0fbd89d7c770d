#pragma once

#include "data/matching.h"

namespace kp {

/// The relative error that the default rule allows; none for integers.
constexpr double defaultRatioOf(Scalar scalar) {
    switch (scalar) {
    case Scalar::Half: return 1e-3;
    case Scalar::Float: return 1e-5;
    case Scalar::Double: return 1e-12;
    default: return 0;
    }
}

/// If every difference looks like rounding, a round `rtol`, and perhaps `atol`, under which all values match.
/// `largest` has, for each field, about the greatest finite magnitude that is wanted.
std::optional<Tolerance> toleranceForRounding(const Elements& got, const Elements& wanted,
                                              const std::vector<double>& largest);

} // namespace kp
