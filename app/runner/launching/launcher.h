#pragma once

#include "runner/building/compiler.h"
#include "runner/launching/launch_rules.h"
#include "runner/memory/workspace.h"

namespace kp {

/// A launch whose arguments are set.
struct ReadyLaunch {
    const StepPlan& step;
    const LaunchSizes& sizes;
    const Sizes& localBytes; ///< One for each argument.
    cl::Kernel& kernel;
};

/// Returns the driver's code. `event` may be null.
cl_int enqueue(const Device& device, const cl::Kernel& kernel, const LaunchSizes& sizes, cl::Event* event);

/// Follows a run, for a check or a watch.
class RunObserver {
public:
    virtual ~RunObserver() = default;

    /// Makes the launch, as enqueue() would.
    virtual cl_int launch(const ReadyLaunch& ready, cl::Event* event) = 0;
    virtual void afterSwap(std::size_t /*first*/, std::size_t /*second*/) {}
};

/// One step's kernel. Between launches it sets only the arguments that changed.
class Launcher {
public:
    /// Checks all that does not depend on a counter.
    Launcher(const Device& device, const Program& program, const StepPlan& step, const Plan& plan);

    void launch(Workspace& workspace, const Bindings& counters, cl::Event* event, RunObserver* observer);

    /// Those of the last launch; before it, empty if they depend on a counter.
    const LaunchSizes& sizes() const { return m_sizes; }

private:
    struct BufferArgument {
        cl_uint index;
        std::size_t buffer;
        cl_mem current = nullptr;
    };
    struct ValueArgument {
        cl_uint index;
        Layout layout;
        Bytes bytes;
    };

    void bind(cl_uint index, const Plan& plan);
    void setValue(ValueArgument& argument, const Bindings& counters);
    void setSizes(const Bindings& counters);

    const Device& m_device;
    const StepPlan& m_step;
    const LaunchPlan& m_launch;
    cl::Kernel m_kernel;
    LaunchLimits m_limits;
    std::uint64_t m_ownLocalMemory;
    LaunchSizes m_sizes;
    Sizes m_localBytes;
    bool m_choosesGroups;
    bool m_sizesVary = false;
    std::vector<BufferArgument> m_buffers;
    std::vector<ValueArgument> m_varyingValues;
    std::vector<cl::Sampler> m_samplers;
};

/// The sizes of those of the plan's launches that depend on no counter. Refuses a launch that cannot work.
std::vector<LaunchSizes> fixedLaunchesOf(const Device& device, const Program& program, const Plan& plan);

/// "Kernel sum", to put before a failure.
std::string subjectOf(const StepPlan& step);

} // namespace kp
