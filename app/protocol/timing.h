#pragma once

#include <optional>
#include <string>
#include <vector>

namespace kp {

/// A median in milliseconds, with the bounds that hold the true one 19 times in 20.
struct Estimate {
    double median = 0;
    double low = 0;
    double high = 0;
};

/// The times of repeated runs of a plan's steps.
struct Timing {
    enum class End { Settled, OutOfTime, ClearlySlower };

    std::vector<double> samples; ///< Milliseconds, in rising order; at least one.
    End end = End::OutOfTime;
    bool usesHostClock = false; ///< The driver's event times could not be true.

    double median() const { return quantile(0.5); }
    double quantile(double share) const;
    Estimate estimate() const;
    /// Half the distance between the quartiles, as a share of the median.
    double spread() const;
    /// Whether the median is known within 1%.
    bool isSettled() const;
    bool isClearlySlowerThan(double milliseconds) const;
};

std::string_view nameOf(Timing::End end);

inline constexpr double quickestLaunchMilliseconds = 20e-6;

/// Whether a sum of event times can be true, given what the host's clock saw around the same launches.
bool areEventTimesBelievable(double eventMilliseconds, double hostMilliseconds, double launches);

enum class Change { Faster, Slower, WithinNoise };

std::string_view nameOf(Change change);
Change changeFrom(const Estimate& baseline, const Estimate& now);

/// Repeats the present plan's steps from the starting contents. A Run must have warmed the program up.
struct Measure {
    using Reply = Timing;

    std::string program;
    double budgetMilliseconds = 0;
    std::optional<double> toBeat; ///< A median; sampling ends once this one is out of reach.
};

struct Transfers {
    double uploadMilliseconds = 0;
    double readbackMilliseconds = 0;
};

/// Moves all buffers to the host and back, which leaves them as they are.
struct TimeTransfers {
    using Reply = Transfers;
};

struct Peaks {
    double gigabytesPerSecond = 0; ///< Read from global memory.
    double gigaflops = 0;          ///< In float.
};

struct MeasurePeaks {
    using Reply = Peaks;
};

} // namespace kp
