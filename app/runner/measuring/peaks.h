#pragma once

#include "runner/device.h"

namespace kp {

/// The best that kernels of several vector widths reach: a read-only sweep of a buffer far larger than the caches, and
/// chains of multiply-adds.
Peaks measurePeaks(const Device& device);

} // namespace kp
