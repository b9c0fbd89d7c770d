#pragma once

#include "runner/memory/device_memory.h"

namespace kp {

/// Guards are read when a run ends, so after swaps several names may have stood for the memory at the time of a write.
struct NamedOverrun {
    Overrun overrun;
    Strings names;
    std::uint64_t elements = 0; ///< That the buffer has.
};

/// A write that hit each of two swapped memories in its turn is said once.
Messages describeOverruns(std::vector<NamedOverrun> overruns);

} // namespace kp
