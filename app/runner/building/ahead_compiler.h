#pragma once

#include "base/descriptor.h"
#include "protocol/launch.h"
#include "runner/device.h"

#include <map>

namespace kp {

/// PoCL makes a kernel's machine code only at its first launch with each group size. This has it make that code
/// beforehand, into its disk cache, without launching the kernel. One thread may use it, and only between runs.
class AheadCompiler {
public:
    explicit AheadCompiler(const Device& device);

    /// A kernel of our own that stores its group's three sides, by which to learn what size the driver chooses.
    void setProbe(cl::Kernel probe) { m_probe = std::move(probe); }
    /// Returns at once. The work is done at the lowest priority by a copy of this process, so it holds none of the
    /// driver's locks here. `key` names the program.
    void start(const cl::Program& program, const std::string& key, const std::vector<LaunchSizes>& launches);
    /// Does not wait.
    void stop();

private:
    Sizes chosenGroup(const Sizes& global);
    std::string variantOf(const LaunchSizes& launch);

    const Device& m_device;
    cl::Kernel m_probe;
    std::map<Sizes, Sizes> m_chosenGroups;
    std::string m_lastTask;
    Descriptor m_child; ///< Closing it ends the child, and it closes when the child ends.
};

} // namespace kp
