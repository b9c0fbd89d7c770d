#pragma once

#include "protocol/done.h"
#include "protocol/play.h"
#include "protocol/watch.h"

namespace kp {

struct FileFacts {
    Sizes shape;
    std::string stamp;
    Strings notes;
};

struct InspectFile {
    using Reply = FileFacts;

    std::string path;
    Type type;
    FileHints hints;

    bool operator==(const InspectFile&) const = default;
};

/// Makes a plan the present one. It allocates nothing, and keeps the contents of buffers whose storage is unchanged.
struct LoadPlan {
    using Reply = Done;

    Plan plan;
};

struct StepTime {
    StepId step{};
    std::uint64_t launches = 0;
    double milliseconds = 0; ///< Of all its launches; long loops are sampled.
};

struct RunResult {
    Messages faults;
    Messages warnings;
    std::vector<StepTime> steps;
    double hostMilliseconds = 0;    ///< From the first launch to the end of the last.
    std::optional<StepId> nextStep; ///< Set if the run paused.
    std::string position;           ///< The counters at the pause.
    bool fromInit = true;           ///< Whether one pass over the steps led here from the starting contents.
    bool isWholeRun = false;        ///< Whether the times are those of all the steps.
    bool memorySuspect = false;     ///< A write may have gone beyond the guards, so the runner should be replaced.
    bool isPartial = false;         ///< A quick check left groups out, so the buffers are not the real results.
    FrameResult frame;

    /// By the driver's events.
    double kernelMilliseconds() const;
    /// Whether the events' times are too short to be true, as rusticl's are. Those in `steps` then mean nothing.
    bool usesHostClock() const;
    /// The time to show.
    double milliseconds() const { return usesHostClock() ? hostMilliseconds : kernelMilliseconds(); }
};

struct Run {
    using Reply = RunResult;

    enum class From { Init, Present };
    enum class Until { End, NextLaunch, Step };
    enum class Check { No, FirstAndLastGroup, Whole };

    std::string program;
    From from = From::Init;
    Until until = Until::End;
    StepId step{};                    ///< With Until::Step, pauses when that step has ended for the first time.
    std::optional<Recorder> recorder; ///< For an instrumented program.
    std::optional<FrameRule> frame;   ///< Pauses when that frame is done.
    Check check = Check::No;          ///< After PrepareCheck.
};

} // namespace kp
