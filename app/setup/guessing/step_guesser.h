#pragma once

#include "setup/guessing/step_draft.h"

namespace kp {

/// Fills in the sizes, scalars and buffers that one step lacks. `counters` are those of the loops around it.
void guessStep(Setup& setup, Launch& step, const Signature& kernel, const std::vector<FunctionSketch>& sketches,
               const Strings& counters);

// The parts of that, in their order.

/// Gives every scalar a value, and finds those that are sizes. Returns what the kernel then does in a small launch.
Trace guessScalars(StepDraft& draft);
/// Chooses what each dimension of the launch runs over, and ties pitches and totals to that.
void guessExtents(StepDraft& draft, const Trace& trace);
/// A count that guards the ids takes the size that the user gave the launch.
void followGlobalSize(StepDraft& draft, const Trace& trace);
/// Sets the global size and the scaled sizes from the extents, the side and the group.
void applyLaunch(StepDraft& draft);
/// Chooses the largest sizes that a check gets through quickly.
void guessScale(StepDraft& draft);
/// Chooses the largest group that suits the kernel's own arrays, trying first the sides that the source names.
void guessGroup(StepDraft& draft, const Trace& trace);
/// A stencil without guards must start inside the border.
void insetLaunch(StepDraft& draft);
/// Tries other values for one scalar after another while tracing shows trouble. True if it changed any.
bool repairScalars(StepDraft& draft);
/// Makes a group whose size is free a constant, so that what depends on it can follow it.
void nameGroup(StepDraft& draft);
void guessBuffers(StepDraft& draft);

} // namespace kp
