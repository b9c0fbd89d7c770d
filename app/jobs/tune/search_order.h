#pragma once

#include "jobs/tune/sweep_space.h"

namespace kp {

/// Which configuration is tried next. It knows nothing of devices, budgets or verdicts.
class SearchOrder {
public:
    enum class Kind {
        AsListed,
        Shuffled, ///< Any first part is a fair sample, and the same each time.
    };

    SearchOrder(const SweepSpace& space, Kind kind);

    bool hasNext() const { return !m_remaining.empty(); }
    Configuration takeNext();

private:
    std::vector<Configuration> m_remaining; ///< The next is last.
};

} // namespace kp
