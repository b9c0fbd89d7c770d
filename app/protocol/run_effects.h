#pragma once

#include "data/non_finite.h"

namespace kp {

/// The NaNs or the infinities that runs have made in one buffer.
struct MadeNonFinite {
    std::size_t buffer = 0;
    NonFinite kind = NonFinite::NaN;
    CellTally cells;
    std::optional<std::size_t> possibleSource; ///< A buffer that held some from the start.
};

struct RunEffects {
    std::vector<MadeNonFinite> nonFinite;
    bool isAllUnchanged = false; ///< Found only if asked for.
};

/// Holds the buffers' bytes against their starting contents. Those that have just matched their expected values are
/// not searched: what they hold is wanted.
struct FindEffects {
    using Reply = RunEffects;

    bool findsChanges = false;
    bool knowsWrites = false; ///< The plan says which buffers are written from the code, and not just from `const`.
};

} // namespace kp
