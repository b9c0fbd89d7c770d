#pragma once

#include "setup/guessing/step_draft.h"

namespace kp {

/// Traces of one step with different values of its constants, which show what each buffer's size depends on.
struct Variations {
    std::vector<TracedLaunch> launches; ///< The first is the one that the others vary.
    Strings varied;                     ///< For each, the one constant that differs, if there is just one.
    Strings sizes;
    Strings smallScalars; ///< Such as a radius.
};

Variations variationsOf(StepDraft& draft);

} // namespace kp
