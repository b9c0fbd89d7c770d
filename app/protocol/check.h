#pragma once

#include "data/elements.h"
#include "protocol/done.h"
#include "protocol/launch.h"
#include "protocol/probes.h"

// What a runner can be asked about a check.

namespace kp {

/// Builds the copy for the present plan, and runs nothing. A Run that asks for a check then launches it.
struct PrepareCheck {
    using Reply = Done;

    ProbedProgram program;
    bool compilesAhead = false;
};

/// Offers a check as the next step.
Fix checkFix();

struct CheckProgress {
    std::uint64_t launches = 0; ///< Begun so far. The rest describes the latest.
    std::string kernel;
    std::uint64_t groupsDone = 0;
    std::uint64_t groups = 0;
    Messages findings; ///< So far.
};

/// Answered at once, even while the kernel runs.
struct ReadCheckProgress {
    using Reply = CheckProgress;
};

/// An atomic operation counts as a load and a store. Constant memory and images count as global.
struct LineTraffic {
    Location where;
    std::uint64_t globalLoads = 0;
    std::uint64_t globalStores = 0;
    std::uint64_t localLoads = 0;
    std::uint64_t localStores = 0;
};

struct CheckReport {
    std::uint64_t launches = 0;
    std::vector<LineTraffic> lines;
    std::vector<std::size_t> partlyWritten; ///< The output buffers with elements that nothing wrote.
    std::vector<Unchecked> unchecked;
};

struct ReadCheckReport {
    using Reply = CheckReport;
};

/// One byte an element, which is 1 if no kernel wrote any part of it.
struct ReadUnwritten {
    using Reply = Bytes;

    std::size_t buffer = 0;
    Range range;
};

enum class Access : std::uint8_t { Read, Write, Atomic };

struct WorkItem {
    std::uint64_t launch = 0; ///< Among all the launches of the run, from 0.
    Sizes id;                 ///< Its global id in each of the launch's dimensions.

    bool operator==(const WorkItem&) const = default;
};

/// "9", or "(3, 4)".
std::string describeId(const Sizes& id);

struct Touch {
    WorkItem item;
    std::string kernel;
    Location where;
    Access access = Access::Read;
    std::uint64_t times = 0;
};

struct CellHistory {
    std::vector<Touch> touches; ///< By launch, group, barrier and work-item.
    bool cut = false;
};

/// This and CellsOf run the steps again, from the start, and log what is asked for.
struct WhoTouched {
    using Reply = CellHistory;

    std::size_t buffer = 0;
    std::uint64_t element = 0;
};

struct TouchedArray {
    std::string name;
    std::optional<std::size_t> buffer; ///< Nothing for local memory and for the source's constant tables.
    bool isLocal = false;
    Sizes shape;
    std::vector<Range> read; ///< Sorted and apart, as is `written`.
    std::vector<Range> written;
};

struct Footprint {
    std::vector<TouchedArray> arrays;
    bool cut = false;
};

struct CellsOf {
    using Reply = Footprint;

    WorkItem item;
};

} // namespace kp
