#include "runner/building/ahead_compiler.h"

#include "base/lists.h"
#include "base/process.h"

#include <thread>

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

namespace kp {
namespace {

constexpr const char* specialising = "POCL_WORK_GROUP_SPECIALIZATION";

[[noreturn]] void compileAsChild(const cl::Program& program, const std::string& variants, const Descriptor& parent) {
    // The runner's link must close when the runner ends, not when this does.
    dup2(parent.number(), STDIN_FILENO);
    const int nowhere = open("/dev/null", O_WRONLY);
    dup2(nowhere, STDOUT_FILENO);
    dup2(nowhere, STDERR_FILENO);
    closefrom(STDERR_FILENO + 1);
    setenv("POCL_BINARY_SPECIALIZE_WG", variants.c_str(), 1);
    try {
        std::thread([] {
            Descriptor(STDIN_FILENO).waitReadable(-1);
            _exit(0);
        }).detach();
        setpriority(PRIO_PROCESS, 0, 19);
        program.getInfo<CL_PROGRAM_BINARY_SIZES>();
    } catch (const std::exception&) {
        _exit(1); // The launch will meet the same trouble, and has someone to tell.
    }
    _exit(0);
}

} // namespace

AheadCompiler::AheadCompiler(const Device& device) : m_device(device) {
    // Changing a variable is safe beside the driver's threads; adding one is not.
    if (device.isPocl)
        setenv(specialising, "1", 0);
}

Sizes AheadCompiler::chosenGroup(const Sizes& global) {
    // Beyond this the probe would be felt, and beside such a launch the compiling is not.
    constexpr std::uint64_t mostItems = 1 << 22;
    if (const auto known = m_chosenGroups.find(global); known != m_chosenGroups.end())
        return known->second;
    if (!m_probe() || product(global) > mostItems)
        return {};
    Sizes group(3);
    const cl::Buffer sides(m_device.context, CL_MEM_WRITE_ONLY, group.size() * sizeof group[0]);
    m_probe.setArg(0, sides);
    // The probe's code for groups of any size is made already.
    const std::string before = environment(specialising);
    setenv(specialising, "0", 1);
    const cl_int outcome = clEnqueueNDRangeKernel(m_device.queue(), m_probe(), static_cast<cl_uint>(global.size()),
                                                  nullptr, global.data(), nullptr, 0, nullptr, nullptr);
    clFinish(m_device.queue());
    setenv(specialising, before.c_str(), 1);
    if (outcome != CL_SUCCESS)
        return {};
    m_device.queue.enqueueReadBuffer(sides, CL_TRUE, 0, group.size() * sizeof group[0], group.data());
    return m_chosenGroups[global] = group;
}

/// PoCL's name for the code that this launch needs; empty if that is not known.
std::string AheadCompiler::variantOf(const LaunchSizes& launch) {
    Sizes group = launch.local.empty() ? chosenGroup(launch.global) : launch.local;
    if (group.empty())
        return {};
    group.resize(3, 1);
    constexpr std::uint64_t largeGrid = 65535;
    const bool hasOffset = std::ranges::any_of(launch.offset, [](std::uint64_t offset) { return offset != 0; });
    return fmt::format("{}-{}-{}{}{}", group[0], group[1], group[2], hasOffset ? "" : "-goffs0",
                       std::ranges::max(launch.global) < largeGrid ? "-smallgrid" : "");
}

void AheadCompiler::start(const cl::Program& program, const std::string& key,
                          const std::vector<LaunchSizes>& launches) {
    if (!m_device.isPocl)
        return;
    Strings variants;
    for (const LaunchSizes& launch : launches)
        if (const std::string variant = variantOf(launch); !variant.empty() && !contains(variants, variant))
            variants.push_back(variant);
    const std::string list = join(variants, ",");
    // PoCL makes every variant, and a general one, of every kernel in the program.
    constexpr std::size_t mostCompiles = 48;
    if (variants.empty() || key + list == m_lastTask ||
        program.getInfo<CL_PROGRAM_NUM_KERNELS>() * (variants.size() + 1) > mostCompiles)
        return;

    stop();
    auto [ours, theirs] = Descriptor::socketPair();
    const pid_t child = fork();
    if (child == 0)
        compileAsChild(program, list, theirs);
    if (child < 0)
        return;
    std::thread([child] { waitpid(child, nullptr, 0); }).detach();
    m_child = std::move(ours);
    m_lastTask = key + list;
}

void AheadCompiler::stop() {
    if (m_child.number() >= 0 && !m_child.waitReadable(0))
        m_lastTask.clear();
    m_child = Descriptor();
}

} // namespace kp
