#include "document/tools/checking.h"

#include "base/stopwatch.h"
#include "document/qt_text.h"
#include "jobs/check/check_job.h"

namespace kp {
namespace {

/// A check that has taken this long offers the quick kind.
constexpr double slowCheckMilliseconds = 1500;

void sayProgress(SourceModel& source, const CheckProgress& progress) {
    source.say(qs(fmt::format("Checking {}, launch {}: {} of {}; {} so far…", progress.kernel, progress.launches,
                              progress.groupsDone, counted(progress.groups, "group"),
                              counted(progress.findings.size(), "finding"))),
               Mood::Busy);
}

void offerQuickCheck(SourceModel& source) {
    source.results().offer({Severity::Note,
                            "This check is taking a while.",
                            {},
                            {{"Check only the first and last group", Fix::Check{.isQuick = true}}}});
}

} // namespace

void check(SourceModel& source, bool isQuick) {
    const auto work = [&source, isQuick](RunContext& context) {
        const Stopwatch stopwatch;
        bool offersQuickCheck = !isQuick;
        const auto progress = [&](const CheckProgress& sofar) {
            context.job.report([&source, sofar] { sayProgress(source, sofar); });
            if (stopwatch.milliseconds() > slowCheckMilliseconds && std::exchange(offersQuickCheck, false))
                context.job.report([&source] { offerQuickCheck(source); });
        };
        CheckJob job(context.analyser, context.device, context.project, context.options);
        if (job.prepare())
            job.run(isQuick, progress);
        return job.outcome();
    };
    source.whenDevicesAreListed([&source, work] {
        source.runs().start({.work = work, .underWay = "Checking" + source.runs().onDevice() + "…", .isCheck = true});
    });
}

} // namespace kp
