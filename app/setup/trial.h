#pragma once

#include "setup/setup.h"

namespace kp {

/// Values to run a setup with, in place of its own: from the command line, a sweep or a lesson.
struct Trial {
    std::vector<Setting> values;
    std::optional<StepId> localSizeOf; ///< If set, the values are the sides of this step's local size.

    /// "n = 100, seed = 2".
    std::string label() const;
    /// A name that the setup does not have becomes a define. Refuses if the step is gone.
    void applyTo(Setup& setup) const;
};

/// Refuses a name that is neither a constant nor a define of the setup.
void requireSetting(const Setup& setup, const std::string& name);

} // namespace kp
