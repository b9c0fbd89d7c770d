#pragma once

#include "jobs/compare/baseline.h"
#include "jobs/run/run_job.h"
#include "jobs/trials/difference.h"

namespace kp {

/// One device's column. It holds the device's runner, so the values can still be read.
struct DeviceResult {
    DeviceEntry device;
    Outcome outcome;
    std::optional<Timing> timing;
    std::optional<Transfers> transfers;
    std::optional<Peaks> peaks;
    std::optional<Estimate> baseline;
    bool isReference = false;
    std::vector<Difference> differences; ///< One for each buffer.

    bool hasRealTimes() const { return timing && device.info.type != DeviceType::Simulator; }
    /// Nothing unless the times are real and the setup has [work]; the same goes for gigaflops().
    std::optional<double> gigabytesPerSecond() const;
    std::optional<double> gigaflops() const;
    std::optional<Change> change() const;
};

struct Comparison {
    std::vector<DeviceResult> devices;
    TimedWork work;
    Strings expected;       ///< The buffers of [expect].
    Messages aboutBaseline; ///< After an error here, there are no devices.

    /// Their values can then no longer be read.
    void endRunners() const;
    Status status() const;
    /// The first device that ran to the end; null if none did.
    const DeviceResult* reference() const;
    /// Over the first device with real times.
    std::optional<double> speedUp(const DeviceResult& result) const;
    /// Each device's errors, with its id in front; then the notes, each once.
    Messages messages() const;
    /// For the same document, whatever it is later saved as.
    Baseline asBaseline() const;
};

struct CompareOptions {
    RunJob::Options job;
    Seconds budget{1};      ///< For the timing of each device.
    bool withPeaks = false; ///< Measure those that are not remembered.
    Baseline baseline;
    std::function<void(const Comparison&)> progress = [](const Comparison&) {};
};

/// Runs, times and matches the project on each device in turn. A stop keeps the devices that are done.
Comparison compare(AnalyserClient& analyser, const std::vector<DeviceEntry>& devices, Project project,
                   const CompareOptions& options);

} // namespace kp
