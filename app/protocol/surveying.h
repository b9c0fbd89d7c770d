#pragma once

#include "data/survey.h"
#include "protocol/series.h"

// What a verdict must know of a buffer, found without moving its values.

namespace kp {

/// Holds a buffer's present or wanted values against its start.
struct SurveyBuffer {
    using Reply = Survey;

    std::size_t buffer = 0;
    Role role = Role::Present;
};

struct Fingerprint {
    std::string digest;

    bool operator==(const Fingerprint&) const = default;
};

struct FingerprintBuffer {
    using Reply = Fingerprint;

    std::size_t buffer = 0;
    Role role = Role::Present;
};

} // namespace kp
