#pragma once

#include "data/survey.h"

namespace kp {

/// Why matching its reference does not show that a trial was right.
struct Doubt {
    std::string buffer;
    /// That of the reference's values. Without one, the reference has no values of this buffer's size and type.
    Weakness weakness = Weakness::None;

    bool isIncomparable() const { return weakness == Weakness::None; }
    /// A warning that names the cause and what to do.
    Message message() const;
    bool operator==(const Doubt&) const = default;
};

using Doubts = std::vector<Doubt>;

/// Each name once.
Strings buffersOf(const Doubts& doubts);
/// "a, b cannot be verified".
std::string describe(const Doubts& doubts);

} // namespace kp
