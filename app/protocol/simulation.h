#pragma once

#include "protocol/check.h"
#include "protocol/running.h"

namespace kp {

/// The Oclgrind plugin, as the runner that has loaded it sees it. Only progress() may be called during a launch.
class Simulation {
public:
    /// From the driver's name for a file.
    using PathFinder = std::function<std::string(const std::string&)>;

    virtual ~Simulation() = default;

    virtual void beginRun(const Plan& plan, PathFinder userPathOf, bool quick) = 0;
    virtual void beginLaunch(const LaunchPlan& launch, const LaunchSizes& sizes) = 0;
    virtual void swap(std::size_t first, std::size_t second) = 0;
    virtual void addFindings(RunResult& result) const = 0;

    virtual CheckProgress progress() const = 0;
    virtual CheckReport report() const = 0;
    virtual Bytes unwritten(const ReadUnwritten& request) const = 0;
    virtual CellHistory history(const WhoTouched& request) const = 0;
    virtual Footprint footprint(const WorkItem& item) const = 0;
};

} // namespace kp

/// The plugin's entry point.
extern "C" kp::Simulation* kernelpadSimulation();
