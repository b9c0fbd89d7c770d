#pragma once

#include "runner/checking/probe_record.h"
#include "runner/checking/probed_launch.h"
#include "runner/checking/shadows.h"
#include "runner/launching/launcher.h"

#include <mutex>

namespace kp {

/// One pass over the plan's steps with the probed kernels. A first pass has shadows, which detect; a replay has none,
/// and logs the accesses that it is told to watch.
class ProbedRun final : public RunObserver {
public:
    struct Options {
        Shadows::Extent shadows = Shadows::Extent::None;
        bool isQuick = false;
        /// May set the header's and the descriptions' watches.
        std::function<void(const ProbedLaunch&, kp_header&, std::vector<kp_description>&)> aim;
        std::function<void(const ProbedLaunch&, const LaunchLog&)> take;
    };

    ProbedRun(const Device& device, const ProbedProgram& program, const Plan& plan, const ProbeSettings& settings,
              Options options);

    cl_int launch(const ReadyLaunch& ready, cl::Event* event) override;
    void afterSwap(std::size_t first, std::size_t second) override { m_shadows.exchange(first, second); }

    const Shadows& shadows() const { return m_shadows; }
    const ProbeRecord& record() const { return m_record; }
    std::uint64_t launches() const { return m_launches; }
    bool hasSkippedGroups() const { return m_hasSkippedGroups; }
    bool hasUnevenGroups() const { return m_hasUnevenGroups; }

    struct UnderWay {
        ProbedLaunch launch;
        std::uint64_t groupsDone = 0;
        std::uint64_t groups = 0;
    };
    /// Any thread may call it.
    UnderWay underWay() const;

private:
    bool isReplay() const { return m_options.shadows == Shadows::Extent::None; }
    kp_header headerFor(const ProbedLaunch& launch) const;
    /// Gives each local array its place in the area, and clears the cells of the buffers that may be written.
    std::vector<kp_description> describe(const ProbedLaunch& launch, kp_header& header) const;
    kp_description describeBuffer(const ProbedLaunch& launch, std::size_t argument) const;
    /// Returns the index of the last argument, which is the first group's.
    cl_uint setArguments(const ReadyLaunch& ready, const kp_header& header, std::uint64_t& mostGroups);
    cl_int launchInSlices(const ReadyLaunch& ready, const ProbedLaunch& launch, const kp_header& header,
                          cl::Event* event);

    const Device& m_device;
    const ProbedProgram& m_program;
    const Plan& m_plan;
    ProbeSettings m_settings;
    Options m_options;
    Shadows m_shadows;
    ProbeRecord m_record;
    cl::Buffer m_areas;
    std::map<StepId, const LaunchPlan*> m_launchPlans;
    std::map<StepId, std::uint64_t> m_sliceGroups;
    std::uint64_t m_launches = 0;
    bool m_hasSkippedGroups = false;
    bool m_hasUnevenGroups = false;
    mutable std::mutex m_mutex;
    UnderWay m_underWay;
};

} // namespace kp
