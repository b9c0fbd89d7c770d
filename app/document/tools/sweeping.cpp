#include "document/tools/sweeping.h"

#include "document/models/workbench.h"
#include "document/qt_text.h"
#include "jobs/tune/tune_job.h"

namespace kp {
namespace {

Mood moodOf(const Tuning& tuning) {
    if (tuning.standing() == Tuning::Standing::NoneRight)
        return Mood::Bad;
    return tuning.best() ? Mood::Good : Mood::Doubtful;
}

} // namespace

void Sweeping::tune() {
    source().whenDevicesAreListed([this] { start(); });
}

void Sweeping::start() {
    const DeviceList& list = source().workbench().devices();
    if (!list.chosen())
        return source().say("There is no device to tune on.", Mood::Bad);
    const auto work = [this, devices = twinsOf(*list.chosen(), list.ticked()),
                       budget = m_budget](const Job& job, const Project& project, const RunJob::Options& options) {
        const auto show = [&](const Tuning& sofar) {
            job.report([this, shared = std::make_shared<const Tuning>(sofar)] {
                m_tuning = shared;
                noteResults();
            });
        };
        const Tuning tuning = kp::tune(devices, project, {.job = options, .budget = budget, .progress = show});
        show(tuning);
        return Notice{qs(tuning.space ? "Tuned: " + tuning.summary() : "Nothing was tuned"), moodOf(tuning)};
    };
    if (!startMeasuring("Tuning", work))
        return;
    m_tuning = std::make_shared<Tuning>();
    noteResults();
}

} // namespace kp
