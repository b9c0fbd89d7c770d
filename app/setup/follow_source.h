#pragma once

#include "setup/setup.h"

namespace kp {

/// A setup that is being edited beside its source.
struct LiveSetup {
    Setup setup;
    std::vector<Signature> kernels; ///< Those that it was last fitted to.
    std::vector<Setup> parked;      ///< Setups whose kernels have left the source, in case they come back.

    bool operator==(const LiveSetup&) const = default;
};

/// Carries what the user set over renamed kernels and parameters. If other kernels have replaced the setup's own, it
/// starts afresh, keeping only the build's settings.
void followSource(LiveSetup& live, const std::vector<Signature>& kernels);

} // namespace kp
