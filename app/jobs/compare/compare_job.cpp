#include "jobs/compare/compare_job.h"

#include "base/lists.h"
#include "jobs/compare/device_peaks.h"
#include "jobs/trials/shared_notes.h"

namespace kp {
namespace {

std::optional<double> rateOf(const DeviceResult& result, double Plan::*work) {
    if (!result.hasRealTimes() || (*result.outcome.plan).*work <= 0 || result.timing->median() <= 0)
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
    for (const BufferPlan& theirs : reference.outcome.plan->buffers) {
        const BufferPlan* ours = findNamed(outcome.plan->buffers, theirs.name);
        // The devices' values are shown side by side, so their lanes being alike is not enough.
        if (!ours || ours->storage.type != theirs.storage.type || ours->storage.shape != theirs.storage.shape) {
            outcome.add({Status::Mismatch,
                         fmt::format("{} has another type or shape than on {}.", theirs.name, reference.device.id)});
            continue;
        }
        result.differences.push_back(
            differenceOf(outcome, *ours, valuesOf(reference.outcome, theirs), theirs.tolerance()));
        addMatch(outcome, *ours, result.differences.back().result, reference.device.id);
    }
}

/// False if the baseline is refused.
bool takeUpWork(Comparison& comparison, const RunJob& job, const Baseline& baseline,
                const std::vector<DeviceEntry>& devices) {
    comparison.work = timedWorkOf(job.project().sourcePath, *job.outcome().plan);
    if (baseline.empty())
        return true;
    try {
        comparison.aboutBaseline = checkBaseline(baseline, comparison.work);
    } catch (const Failure& failure) {
        comparison = {.aboutBaseline = {failure.message}};
        return false;
    }
    if (std::ranges::none_of(devices, [&](const DeviceEntry& device) { return baseline.times.contains(device.id); }))
        comparison.aboutBaseline.push_back({Severity::Warning, "The baseline has no time for any of these devices."});
    return true;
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

void Comparison::endRunners() const {
    for (const DeviceResult& result : devices)
        if (result.outcome.runner)
            result.outcome.runner->kill();
}

Status Comparison::status() const {
    Status worst = hasErrors(aboutBaseline) ? Status::Invalid : Status::Ok;
    for (const DeviceResult& result : devices)
        worst = std::max(worst, result.outcome.status);
    return worst;
}

const DeviceResult* Comparison::reference() const {
    const auto found = std::ranges::find(devices, true, &DeviceResult::isReference);
    return found == devices.end() ? nullptr : &*found;
}

std::optional<double> Comparison::speedUp(const DeviceResult& result) const {
    if (!result.hasRealTimes() || result.timing->median() <= 0)
        return std::nullopt;
    return std::ranges::find_if(devices, &DeviceResult::hasRealTimes)->timing->median() / result.timing->median();
}

Messages Comparison::messages() const {
    Messages all = aboutBaseline;
    SharedNotes notes;
    for (const DeviceResult& result : devices) {
        Messages own = result.outcome.messages;
        if (result.hasRealTimes() && result.timing->usesHostClock)
            own.push_back({Severity::Note, "The driver's event times cannot be true, so these are the host clock's, "
                                           "which include the cost of launching."});
        notes.add(own, result.device.id);
        for (Message& message : own)
            if (message.severity == Severity::Error) {
                message.text = result.device.id + ": " + message.text;
                all.push_back(std::move(message));
            }
    }
    append(all, notes.messages(expected));
    return all;
}

Baseline Comparison::asBaseline() const {
    Baseline baseline{work};
    baseline.work.source.clear();
    for (const DeviceResult& result : devices)
        if (result.hasRealTimes())
            baseline.times[result.device.id] = result.timing->estimate();
    return baseline;
}

Comparison compare(AnalyserClient& analyser, const std::vector<DeviceEntry>& devices, Project project,
                   const CompareOptions& options) {
    Comparison comparison{.expected = namesOf(project.setup.expect)};
    for (const DeviceEntry& device : devices) {
        DeviceLink link(device, nullptr);
        RunJob job(analyser, link, project, options.job);
        DeviceResult result{device};
        if (job.prepare()) {
            project = job.project(); // What was guessed for one device holds for the rest.
            if (comparison.work.source.empty() && !takeUpWork(comparison, job, options.baseline, devices))
                break;
            timeAndRun(job, result, options);
        }
        result.outcome = job.outcome();
        if (const auto pinned = options.baseline.times.find(device.id); pinned != options.baseline.times.end())
            result.baseline = pinned->second;
        if (result.outcome.run && result.outcome.status <= Status::Mismatch) {
            result.isReference = !comparison.reference();
            if (!result.isReference)
                examine(result.outcome, options.job.stop, [&] { matchAgainst(*comparison.reference(), result); });
        }
        if (options.job.stop.stop_requested())
            break;
        comparison.devices.push_back(std::move(result));
        options.progress(comparison);
    }
    return comparison;
}

} // namespace kp
