#include "jobs/compare/compare_job.h"

#include "base/lists.h"
#include "jobs/compare/device_peaks.h"

namespace kp {
namespace {

std::optional<double> rateOf(const DeviceResult& result, double Plan::*work) {
    if (!result.hasRealTimes() || (*result.outcome.plan).*work <= 0)
        return std::nullopt;
    return (*result.outcome.plan).*work / result.timing->median() / 1e6;
}

/// The run whose results are shown comes last, so that no repeat can alter them.
void timeAndRun(RunJob& job, DeviceResult& result, const CompareOptions& options) {
    Peer& runner = *job.outcome().runner;
    RunResult warmUp;
    if (!job.attempt(Activity::Kernel,
                     [&] { warmUp = runner.ask(Run{job.outcome().build->key}, options.job.timeout); }))
        return;
    const bool isSimulator = result.device.info.type == DeviceType::Simulator;
    if (warmUp.faults.empty()) {
        // A simulator's time means nothing, so it is not worth repeating.
        result.timing =
            isSimulator ? Timing{{warmUp.hostMilliseconds}, Timing::End::OutOfTime, true} : job.measure(options.budget);
        if (!result.timing || !job.attempt(Activity::Transfer, [&] { result.transfers = runner.ask(TimeTransfers{}); }))
            return;
    }
    job.run();
    result.peaks = rememberedPeaks(result.device);
    if (options.withPeaks && !result.peaks && result.hasRealTimes())
        job.attempt(Activity::Measurement, [&] { result.peaks = measurePeaks(result.device, runner); });
}

void matchAgainst(const DeviceResult& reference, DeviceResult& result) {
    Outcome& outcome = result.outcome;
    for (const ReferenceBuffer& buffer : referenceOf(reference.outcome)) {
        const std::optional<Difference> difference = differenceFrom(buffer, outcome);
        if (!difference) {
            outcome.add({Status::Mismatch,
                         fmt::format("{} has another type or shape than on {}.", buffer.name, reference.device.id)});
            continue;
        }
        result.differences.push_back(*difference);
        if (difference->result.first)
            outcome.add(difference->asFailure(reference.device.id));
    }
}

} // namespace

std::optional<double> DeviceResult::gigabytesPerSecond() const {
    return rateOf(*this, &Plan::bytesMoved);
}

std::optional<double> DeviceResult::gigaflops() const {
    return rateOf(*this, &Plan::flops);
}

std::optional<Change> DeviceResult::change() const {
    return baseline && hasRealTimes() ? std::optional(changeFrom(*baseline, timing->estimate())) : std::nullopt;
}

Status Comparison::status() const {
    Status worst = Status::Ok;
    for (const DeviceResult& result : devices)
        worst = std::max(worst, result.outcome.status);
    return worst;
}

const DeviceResult* Comparison::reference() const {
    const auto found = std::ranges::find(devices, true, &DeviceResult::isReference);
    return found == devices.end() ? nullptr : &*found;
}

std::optional<double> Comparison::speedUp(const DeviceResult& result) const {
    if (!result.hasRealTimes())
        return std::nullopt;
    return std::ranges::find_if(devices, &DeviceResult::hasRealTimes)->timing->median() / result.timing->median();
}

Messages Comparison::messages() const {
    Messages all;
    for (const DeviceResult& result : devices) {
        Messages own = result.outcome.messages;
        if (result.hasRealTimes() && result.timing->usesHostClock)
            own.push_back({Severity::Note, "The driver's event times cannot be true, so these are the host clock's, "
                                           "which include the cost of launching."});
        for (Message& message : own)
            message.text = result.device.id + ": " + message.text;
        append(all, own);
    }
    return all;
}

Baseline Comparison::asBaseline() const {
    Baseline baseline;
    for (const DeviceResult& result : devices)
        if (result.hasRealTimes())
            baseline[result.device.id] = result.timing->estimate();
    return baseline;
}

Comparison compare(AnalyserClient& analyser, const std::vector<DeviceEntry>& devices, Project project,
                   const CompareOptions& options) {
    Comparison comparison;
    for (const DeviceEntry& device : devices) {
        DeviceLink link(device, nullptr);
        RunJob job(analyser, link, project, options.job);
        DeviceResult result{device};
        if (job.prepare()) {
            project = job.project(); // What was guessed for one device holds for the rest.
            timeAndRun(job, result, options);
        }
        result.outcome = job.outcome();
        if (const auto pinned = options.baseline.find(device.id); pinned != options.baseline.end())
            result.baseline = pinned->second;
        if (result.outcome.run && result.outcome.status <= Status::Mismatch) {
            result.isReference = !comparison.reference();
            try {
                const std::stop_callback onStop(options.job.stop, [&] { result.outcome.runner->kill(); });
                if (!result.isReference)
                    matchAgainst(*comparison.reference(), result);
            } catch (const std::exception&) {
                result.outcome.add(currentFailure());
            }
        }
        if (options.job.stop.stop_requested())
            break;
        comparison.devices.push_back(std::move(result));
        options.progress(comparison);
    }
    return comparison;
}

} // namespace kp
