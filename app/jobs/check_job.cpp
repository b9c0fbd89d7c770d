#include "jobs/check_job.h"

namespace kp {

CheckJob::CheckJob(AnalyserClient& analyser, Project project, RunJob::Options options, bool quick)
    : m_analyser(analyser), m_project(std::move(project)), m_options(std::move(options)), m_quick(quick) {}

DeviceLink CheckJob::openSimulator() {
    const Path plugin = programFolder().parent_path() / "lib" / "libkernelpad-simulator.so";
    const std::vector<Driver> drivers = installedDrivers(true);
    const auto simulator =
        std::ranges::find_if(drivers, [](const Driver& driver) { return containsText(driver.library, "oclgrind"); });
    if (simulator == drivers.end() || !isFile(plugin))
        fail(Status::Unsupported,
             "Check needs the simulator Oclgrind, and Kernelpad built with its headers. Install oclgrind, "
             "liboclgrind-dev and the LLVM headers that it was built with (llvm-14-dev on Debian 12), then build "
             "again.");
    const DriverListing listing = listDriver(*simulator);
    if (listing.devices.empty())
        fail(Status::Unsupported, "{}", listing.problem);
    listing.runner->ask(StartCheck{plugin, m_quick}, m_options.timeout);
    const std::lock_guard lock(m_mutex);
    m_runner = listing.runner;
    return {listing.devices.front(), listing.runner};
}

Outcome CheckJob::run() {
    Outcome outcome;
    try {
        DeviceLink simulator = openSimulator();
        RunJob job(m_analyser, simulator, m_project, m_options);
        if (job.prepare())
            job.run();
        outcome = job.outcome();
        if (outcome.run && !outcome.stopped)
            outcome.check = outcome.runner->ask(ReadCheckReport{});
        if (outcome.status == Status::Timeout && !m_quick)
            outcome.messages.push_back({Severity::Note,
                                        "The simulator is thousands of times slower than a device. Try "
                                        "smaller sizes, or a quick check of the first and last group."});
    } catch (const std::exception&) {
        outcome.add(currentFailure());
    }
    return outcome;
}

CheckProgress CheckJob::progress() const {
    std::unique_lock lock(m_mutex);
    const std::shared_ptr<Peer> runner = m_runner.lock();
    lock.unlock();
    try {
        return runner ? runner->ask(ReadCheckProgress{}) : CheckProgress();
    } catch (const Failure&) {
        return {}; // run() tells why the runner has gone.
    }
}

} // namespace kp
