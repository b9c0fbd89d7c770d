#pragma once

#include "protocol/plan.h"

namespace kp {

/// One frame of an animation: so many passes of the outermost loops.
struct FrameRule {
    std::uint64_t passes = 1;
    bool isEndless = false; ///< Whether the last of those loops goes on past its count.
    bool pausesAtNaN = false;
};

struct FirstNaN {
    std::size_t buffer = 0;
    std::uint64_t element = 0;
};

struct FrameResult {
    std::uint64_t passes = 0; ///< That the loop under way has done.
    std::optional<FirstNaN> nan;
};

inline bool isLoop(const StepPlan& step) {
    return step.until || step.repeat != StepPlan().repeat;
}

} // namespace kp
