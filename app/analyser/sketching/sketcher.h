#pragma once

#include "analyser/unit.h"

namespace kp {

/// A sketch of every function that `unit` defines.
std::vector<FunctionSketch> sketchesOf(const Unit& unit, const Analyse& request);

/// Settles which of a kernel's buffers are read and written, and how its images are.
void markUsage(Signature& kernel, const std::vector<FunctionSketch>& functions);

} // namespace kp
