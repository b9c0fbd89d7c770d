#pragma once

#include "data/statistics.h"
#include "protocol/check.h"
#include "protocol/device_info.h"
#include "protocol/generated_code.h"
#include "protocol/machine.h"
#include "protocol/play.h"
#include "protocol/run_effects.h"
#include "protocol/series.h"
#include "protocol/source.h"
#include "protocol/surveying.h"
#include "protocol/timing.h"
#include "protocol/watch.h"

// What a runner can be asked. Each request names the type of its reply.

namespace kp {

struct ListPlatforms {
    using Reply = std::vector<PlatformInfo>;
};

/// Once for each runner, before any of the requests below.
struct OpenDevice {
    using Reply = Done;

    std::size_t platform = 0;
    std::size_t device = 0;
};

/// A kernel as the driver sees it. Drivers that do not describe their arguments leave the types empty.
struct DriverKernel {
    std::string name;
    Strings argumentTypes;
};

struct BuildResult {
    std::string key; ///< Names the program in a Run.
    bool succeeded = false;
    bool reused = false;
    double milliseconds = 0;
    std::string log; ///< The driver's own text.
    Messages diagnostics;
    std::vector<DriverKernel> kernels;
};

struct Build {
    using Reply = BuildResult;

    ProgramSource source;
};

/// Has the driver load its compiler, which takes it longer than any later build.
struct WarmUp {
    using Reply = Done;
};

/// Does what it can of the compiling that the present plan's first launches would wait for. Nothing of it runs.
struct CompileAhead {
    using Reply = Done;

    std::string program;
};

/// Says that these programs have run, so that a later runner may find their binaries on disk.
struct KeepPrograms {
    using Reply = Done;

    Strings programs;
};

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

    std::string program;
    From from = From::Init;
    Until until = Until::End;
    StepId step{};                    ///< With Until::Step, pauses when that step has ended for the first time.
    std::optional<Recorder> recorder; ///< For an instrumented program.
    std::optional<FrameRule> frame;   ///< Pauses when that frame is done.
};

struct BufferMatch {
    std::size_t buffer = 0;
    MatchResult result;
};

struct MatchExpected {
    using Reply = std::vector<BufferMatch>;
};

struct Slice {
    std::size_t buffer = 0;
    Role role = Role::Present;
    Range range;

    bool operator==(const Slice&) const = default;
};

/// The bytes follow in the reply's bulk, slice after slice.
struct SliceSizes {
    std::uint64_t values = 0; ///< 0 if there is nothing yet in that role.
    std::uint64_t flags = 0;  ///< Mismatch flags follow the Wanted values of a matched buffer.
};

struct ReadSlices {
    using Reply = std::vector<SliceSizes>;

    std::vector<Slice> slices;
};

struct FindMismatch {
    using Reply = std::optional<std::uint64_t>;

    std::size_t buffer = 0;
    std::uint64_t from = 0;
    Direction direction = Direction::Forwards;
};

struct Region {
    std::size_t buffer = 0;
    Role role = Role::Present;
    std::vector<Range> ranges;
    std::vector<std::size_t> columns;
};

struct Summarise {
    using Reply = Statistics;

    std::vector<Region> regions;
};

using RunnerRequest = std::variant<ListPlatforms, OpenDevice, Build, WarmUp, InspectFile, LoadPlan, Run, MatchExpected,
                                   ReadSlices, FindMismatch, Summarise, StartCheck, ReadCheckProgress, ReadCheckReport,
                                   ReadUnwritten, WhoTouched, CellsOf, ReadRecording, ReadGeneratedCode, Measure,
                                   TimeTransfers, MeasurePeaks, DescribeMachine, UseDriver, StoreFile, CompileAhead,
                                   KeepPrograms, Depict, PointAt, FindEffects, SurveyBuffer, FingerprintBuffer>;

} // namespace kp
