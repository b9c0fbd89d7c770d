#pragma once

#include "jobs/run/outcome.h"

namespace kp {

/// A buffer of an outcome, read from its runner when needed.
SharedElements valuesOf(const Outcome& outcome, const BufferPlan& buffer, Role role = Role::Present);

/// Whether both hold the same scalars in the same rows, however their elements group them: float[8] and float4[2] do.
bool haveSameLanes(const Storage& first, const Storage& second);

/// A buffer that differs, or not, from a reference.
struct Difference {
    std::string name;
    MatchResult result;
    SharedElements values;
    SharedElements reference;               ///< In the layout of `values`.
    std::shared_ptr<const Matcher> matcher; ///< Reads `values` and `reference`.
};

/// `reference` must have the same lanes as the buffer.
Difference differenceOf(const Outcome& outcome, const BufferPlan& buffer, SharedElements reference,
                        const Tolerance& tolerance);

/// Gives the outcome the messages and the status that a match of one of its buffers calls for.
void addMatch(Outcome& outcome, const BufferPlan& buffer, const MatchResult& result, std::string_view reference);

/// Runs `work`, which reads from the outcome's runner, so that a stop ends it. A failure goes into the outcome.
void examine(Outcome& outcome, const std::stop_token& stop, const std::function<void()>& work);

} // namespace kp
