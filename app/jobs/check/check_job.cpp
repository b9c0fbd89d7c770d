#include "jobs/check/check_job.h"

#include "base/lists.h"

#include <condition_variable>

namespace kp {

namespace {

Path pluginPath() {
    return programFolder().parent_path() / "lib" / "libkernelpad-simulator.so";
}

std::optional<Driver> simulatorDriver() {
    for (const Driver& driver : installedDrivers(true))
        if (driver.isSimulator())
            return driver;
    return std::nullopt;
}

} // namespace

bool hasSimulator() {
    return simulatorDriver() && isFile(pluginPath());
}

void requireSimulator() {
    if (!hasSimulator())
        fail(Status::Unsupported,
             "Check needs the simulator Oclgrind, and Kernelpad built with its headers. Install oclgrind, "
             "liboclgrind-dev and the LLVM headers that it was built with (llvm-14-dev on Debian 12), then build "
             "again.");
}

CheckJob::CheckJob(AnalyserClient& analyser, Project project, RunJob::Options options, bool quick)
    : m_analyser(analyser), m_project(std::move(project)), m_options(std::move(options)), m_quick(quick) {}

DeviceLink CheckJob::openSimulator() const {
    requireSimulator();
    const DriverListing listing = listDriver(simulatorDriver().value(), m_options.stop);
    if (listing.devices.empty())
        fail(Status::Unsupported, "{}", listing.problem);
    listing.runner->askUntil(m_options.stop, StartCheck{pluginPath(), m_quick}, m_options.timeout);
    return {listing.devices.front(), listing.runner};
}

Outcome CheckJob::run() {
    Outcome outcome;
    try {
        DeviceLink simulator = openSimulator();
        RunJob job(m_analyser, simulator, m_project, m_options);
        if (job.prepare()) {
            const std::jthread follower(
                [this, runner = job.outcome().runner](const std::stop_token& stop) { follow(*runner, stop); });
            job.run();
        }
        outcome = job.outcome();
        if (!outcome.run)
            append(outcome.messages, progress().findings);
        if (outcome.run && !outcome.stopped)
            outcome.check = outcome.runner->askUntil(m_options.stop, ReadCheckReport{});
        if (outcome.status == Status::Timeout && !m_quick)
            outcome.messages.push_back({Severity::Note,
                                        "The simulator is thousands of times slower than a device. Try "
                                        "smaller sizes, or a quick check of the first and last group."});
    } catch (const std::exception&) {
        outcome.stopped = m_options.stop.stop_requested();
        if (!outcome.stopped)
            outcome.add(currentFailure());
    }
    return outcome;
}

void CheckJob::follow(Peer& runner, const std::stop_token& stop) {
    std::condition_variable_any pause;
    try {
        while (!stop.stop_requested()) {
            CheckProgress latest = runner.askUntil(stop, ReadCheckProgress{});
            std::unique_lock lock(m_mutex);
            m_progress = std::move(latest);
            pause.wait_for(lock, stop, std::chrono::milliseconds(50), [] { return false; });
        }
    } catch (const Failure&) {
        return; // run() tells why the runner has gone.
    }
}

CheckProgress CheckJob::progress() const {
    const std::lock_guard lock(m_mutex);
    return m_progress;
}

} // namespace kp
