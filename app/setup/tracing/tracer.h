#pragma once

#include "protocol/sketch.h"
#include "setup/tracing/trace.h"

namespace kp {

enum class TracedItems {
    Edges,        ///< Those near the corners of the launch and of its first and last groups.
    AndLastGroup, ///< A tile's border may be loaded by any work-item of its group.
};

Trace traceKernel(const Signature& kernel, const std::vector<KernelInput>& inputs,
                  const std::vector<FunctionSketch>& functions, const LaunchValues& launch, TracedItems items);

} // namespace kp
