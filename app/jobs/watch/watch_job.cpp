#include "jobs/watch/watch_job.h"

namespace kp {
namespace {

void requireLaunch(const Recording& recording, const WatchPoint& point) {
    if (recording.launches == 0)
        refuse("No kernel that the setup launches can reach line {}.", point.where.line);
    if (point.launch >= recording.launches)
        refuse("There is no launch {}: only {} can reach line {}.", point.launch + 1, recording.launches,
               point.where.line);
}

} // namespace

std::uint64_t WatchResult::visits(std::uint64_t item) const {
    return item < recording.items ? loadAs<std::uint32_t>(&recording.visits[item * sizeof(std::uint32_t)]) : 0;
}

const std::byte* WatchResult::value(std::uint64_t item, std::uint64_t pass) const {
    return pass < std::min(visits(item), recording.passes)
               ? &recording.values[(pass * recording.items + item) * type.size]
               : nullptr;
}

std::string WatchResult::describeCut() const {
    Strings limits;
    if (const std::uint64_t launched = product(recording.sizes.global); recording.items < launched)
        limits.push_back(fmt::format("the first {} of {} work-items", recording.items, launched));
    std::uint64_t most = 0;
    for (std::uint64_t item = 0; item < recording.items; ++item)
        most = std::max(most, visits(item));
    if (most > recording.passes)
        limits.push_back(fmt::format("the first {} of up to {} passes", recording.passes, most));
    return limits.empty() ? "" : fmt::format("The recording was cut: it holds {}.", join(limits, ", and "));
}

WatchOutcome watchExpression(AnalyserClient& analyser, DeviceLink& device, const Project& project,
                             const WatchPoint& point, const RunJob::Options& options) {
    RunJob job(analyser, device, project, options);
    Instrumented copy;
    BuildResult build;
    const auto buildCopy = [&] {
        copy = analyser.ask(Instrument{pointIn(job.source(), &device, point.where), point.expression}, options.timeout,
                            options.stop);
        copy.source.options = job.source().options;
        std::erase(copy.source.options, "-Werror"); // The user's text has passed it, and ours need not.
        build = job.outcome().runner->ask(Build{copy.source}, options.timeout);
        if (!build.succeeded)
            fail(Status::BuildError, "The driver could not build the copy that records {}. {}",
                 inQuotes(point.expression), build.log.substr(0, 2000));
    };
    if (job.prepare() && job.attempt(Activity::Build, buildCopy))
        job.run({.program = build.key, .recorder = Recorder{copy.kernels, copy.type.size, point.launch}});

    std::shared_ptr<const WatchResult> result;
    if (job.outcome().run)
        job.attempt(Activity::Kernel, [&] {
            Recording recording = job.outcome().runner->ask(ReadRecording{});
            requireLaunch(recording, point);
            result = std::make_shared<const WatchResult>(WatchResult{copy.type, std::move(recording)});
        });
    WatchOutcome watched{job.outcome(), result};
    if (const std::string cut = result ? result->describeCut() : ""; !cut.empty())
        watched.outcome.messages.push_back({Severity::Warning, cut});
    return watched;
}

} // namespace kp
