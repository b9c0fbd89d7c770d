#include "document/tools/comparing.h"

#include "document/models/workbench.h"
#include "document/qt_text.h"
#include "jobs/compare/comparison_tables.h"

namespace kp {
namespace {

std::string summaryOf(const Comparison& comparison) {
    if (hasErrors(comparison.aboutBaseline))
        return comparison.aboutBaseline.front().text;
    Strings parts{"Compared " + counted(comparison.devices.size(), "device")};
    for (const DeviceResult& result : comparison.devices) {
        if (result.outcome.status != Status::Ok)
            parts.push_back(fmt::format("{}: {}", result.device.id, nameOf(result.outcome.status)));
        else if (result.change())
            parts.push_back(fmt::format("{}: {}", result.device.id, describeChange(result)));
    }
    if (comparison.status() == Status::Ok && comparison.devices.size() > 1)
        parts.emplace_back("the results agree");
    return join(parts, " · ");
}

} // namespace

Comparing::Comparing(SourceModel& source) : Measuring(source) {
    connect(&source.runs(), &Runs::finished, this, [this](const Outcome& outcome, bool isCurrent) {
        const bool isWhole = outcome.status == Status::Ok && outcome.run && outcome.run->isWholeRun && !outcome.check;
        if (isPinned() && isCurrent && isWhole && !this->source().isBusy())
            start(false);
    });
    connect(&source, &SourceModel::givingUpBuffers, this, [this] {
        if (m_comparison)
            m_comparison->endRunners();
    });
}

void Comparing::compare(bool withPeaks) {
    source().whenDevicesAreListed([this, withPeaks] { start(withPeaks); });
}

void Comparing::setPinned(bool isPinned) {
    m_baseline = isPinned && m_comparison ? std::optional(m_comparison->asBaseline()) : std::nullopt;
}

void Comparing::start(bool withPeaks) {
    const DeviceList& list = source().workbench().devices();
    std::vector<DeviceEntry> devices = list.ticked();
    if (devices.empty())
        return source().say("Tick at least one device in the Devices pane.", Mood::Bad);
    std::stable_partition(devices.begin(), devices.end(),
                          [&](const DeviceEntry& device) { return list.chosen() && device.id == list.chosen()->id; });
    startMeasuring("Comparing", [=, this, baseline = m_baseline.value_or(Baseline())](
                                    const Job& job, const Project& project, const RunJob::Options& options) {
        const auto show = [&](const Comparison& sofar) {
            job.report([this, shared = std::make_shared<const Comparison>(sofar)] {
                m_comparison = shared;
                noteResults();
            });
        };
        AnalyserClient analyser;
        const Comparison comparison =
            kp::compare(analyser, devices, project,
                        {.job = options, .withPeaks = withPeaks, .baseline = baseline, .progress = show});
        if (hasErrors(comparison.aboutBaseline)) // It is of a kernel that the source no longer has.
            job.report([this] {
                m_baseline.reset();
                emit changed();
            });
        return Notice{qs(summaryOf(comparison)), comparison.status() == Status::Ok ? Mood::Good : Mood::Bad};
    });
}

} // namespace kp
