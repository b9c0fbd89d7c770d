#pragma once

#include "protocol/simulation.h"
#include "runner/launching/executor.h"

namespace kp {

/// Loads the plugin into Oclgrind, and tells it what each launch means in the user's terms.
class Checker final : private RunObserver {
public:
    /// Oclgrind loads plugins when a context is made, so this must come first.
    explicit Checker(const StartCheck& request);

    RunResult run(const Device& device, Executor& executor, const Plan& plan, const Program& program,
                  const Run& request);
    const Simulation& simulation() const { return *m_simulation; }

private:
    void beforeLaunch(const LaunchPlan& launch, const LaunchSizes& sizes, cl::Kernel& kernel) override;
    void afterSwap(std::size_t first, std::size_t second) override;

    bool m_quick;
    Simulation* m_simulation = nullptr;
    cl::CommandQueue m_queue;
};

} // namespace kp
