#include "runner/probing/checker.h"

#include "runner/building/build_log.h"
#include "runner/building/header_mirror.h"

#include <dlfcn.h>

namespace kp {

Checker::Checker(const StartCheck& request) : m_quick(request.quick) {
    void* library = dlopen(request.plugin.c_str(), RTLD_NOW);
    void* entry = library ? dlsym(library, "kernelpadSimulation") : nullptr;
    if (!entry)
        fail(Status::Unsupported, "Kernelpad's plugin for Oclgrind did not load. Build Kernelpad again. ({})",
             dlerror());
    m_simulation = reinterpret_cast<decltype(&kernelpadSimulation)>(entry)();

    // Oclgrind splits its list of plugins at colons, which a path may hold.
    std::filesystem::create_symlink(request.plugin, "plugin.so");
    setenv("OCLGRIND_PLUGINS", "./plugin.so", 1);
    setenv("OCLGRIND_QUICK", m_quick ? "1" : "0", 1);
    // Optimised code has lost the variables, accesses and lines that the user wrote.
    setenv("OCLGRIND_BUILD_OPTIONS", "-cl-opt-disable", 1);
    setenv("OCLGRIND_LOG", "/dev/null", 1);
    for (const char* own : {"OCLGRIND_DATA_RACES", "OCLGRIND_UNINITIALIZED", "OCLGRIND_INTERACTIVE"})
        unsetenv(own);
}

RunResult Checker::run(const Device& device, Executor& executor, const Plan& plan, const Program& program,
                       const Run& request) {
    m_queue = device.queue;
    const HeaderMirror mirror(program.source);
    m_simulation->beginRun(
        plan, [&](const std::string& file) { return userPathOf(mirror.withRealPaths(file), program.source); }, m_quick);
    RunResult result = executor.run(program, request, this);
    m_simulation->addFindings(result);
    return result;
}

void Checker::beforeLaunch(const LaunchPlan& launch, const LaunchSizes& sizes, cl::Kernel&) {
    m_queue.finish(); // Oclgrind runs a kernel only once it is waited for.
    m_simulation->beginLaunch(launch, sizes);
}

void Checker::afterSwap(std::size_t first, std::size_t second) {
    m_queue.finish();
    m_simulation->swap(first, second);
}

} // namespace kp
