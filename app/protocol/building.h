#pragma once

#include "base/failure.h"
#include "protocol/done.h"
#include "protocol/source.h"

namespace kp {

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

} // namespace kp
