#include "ui/window/device_tools.h"

#include "jobs/tune/tune_job.h"
#include "ui/widgets/parts.h"

#include <QInputDialog>

namespace kp {
namespace {

constexpr Seconds jobTimeout{60};

std::string summaryOf(const Comparison& comparison) {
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

DeviceTools::DeviceTools(Panes& panes, Workbench& workbench) : m_panes(panes), m_workbench(workbench) {
    connect(&workbench, &Workbench::stopRequested, this, [this] { m_stop.request_stop(); });
    connect(m_panes.compare, &ComparePane::peaksRequested, this, [this] { compare(true); });

    const auto outdate = [this] {
        m_hasChanged = true;
        m_panes.compare->setOutdated(true);
        m_panes.tune->setOutdated(true);
    };
    connect(panes.editors, &EditorTabs::textEdited, this, outdate);
    connect(panes.editors, &EditorTabs::sourceChanged, this, [=, this] {
        std::exchange(m_stop, {}).request_stop();
        setBusy(false);
        outdate();
        m_panes.compare->unpin();
        m_panes.tune->setDocument(m_workbench.setup());
        disconnect(m_setupEdits);
        if (m_workbench.setup())
            m_setupEdits = connect(m_workbench.setup(), &SetupDocument::edited, this, outdate);
    });
    connect(&workbench, &Workbench::finished, this, [this](const Outcome& outcome, bool isCurrent) {
        if (isCurrent && !m_isBusy && !m_panes.compare->baseline().empty() && outcome.status == Status::Ok &&
            outcome.run && outcome.run->isWholeRun && !outcome.check)
            compare(false);
    });
}

DeviceTools::~DeviceTools() {
    m_stop.request_stop();
}

void DeviceTools::editHosts() {
    auto* dialog = new QInputDialog(m_panes.editors->window());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle("Other machines");
    dialog->setLabelText("One command a line, each of which starts a runner and asks for no password:\n\n"
                         "    ssh gpu-box kernelpad-runner\n    srun --gres=gpu:1 kernelpad-runner\n");
    dialog->setOption(QInputDialog::UsePlainTextEditForTextInput);
    dialog->setTextValue(DeviceTree::hosts().join('\n'));
    connect(dialog, &QInputDialog::textValueSelected, this, [this](const QString& text) {
        QStringList commands;
        for (const QString& line : text.split('\n'))
            if (!line.trimmed().isEmpty() && !commands.contains(line.trimmed()))
                commands << line.trimmed();
        m_panes.devices->setHosts(commands);
        m_panes.reveal(m_panes.devices);
    });
    dialog->open();
}

void DeviceTools::compare(bool withPeaks) {
    std::vector<DeviceEntry> devices = m_panes.devices->ticked();
    if (devices.empty())
        return emit m_workbench.statusChanged("Tick at least one device in the Devices pane.", Workbench::Mood::Bad);
    // The chosen device is the reference.
    if (const DeviceLink* chosen = m_workbench.device())
        std::stable_partition(devices.begin(), devices.end(),
                              [&](auto& device) { return device.id == chosen->device().id; });
    if (m_workbench.setup())
        m_panes.compare->setFolder(m_workbench.setup()->path().parent_path());
    start("Comparing", [=, this, baseline = m_panes.compare->baseline()](const Project& project,
                                                                         const RunJob::Options& options) {
        const auto show = [&](const Comparison& sofar) {
            report(options, [this, shared = std::make_shared<const Comparison>(sofar)] {
                m_panes.compare->display(shared);
                m_panes.compare->setOutdated(m_hasChanged);
            });
        };
        AnalyserClient analyser;
        const Comparison comparison =
            kp::compare(analyser, devices, project,
                        {.job = options, .withPeaks = withPeaks, .baseline = baseline, .progress = show});
        report(options, [this, text = summaryOf(comparison), status = comparison.status()] { finish(text, status); });
    });
}

void DeviceTools::tune() {
    if (!m_workbench.device())
        return emit m_workbench.statusChanged("There is no device to tune on.", Workbench::Mood::Bad);
    const std::vector<DeviceEntry> devices = twinsOf(m_workbench.device()->device(), m_panes.devices->ticked());
    start("Tuning", [=, this, budget = m_panes.tune->budget()](const Project& project, const RunJob::Options& options) {
        const auto show = [&](const Tuning& tuning, bool isFinished) {
            report(options, [=, this, shared = std::make_shared<const Tuning>(tuning)] {
                m_panes.tune->display(shared, isFinished);
                if (isFinished)
                    finish(shared->space ? "Tuned: " + shared->summary() : "Nothing was tuned", shared->status());
            });
        };
        report(options, [this] { m_panes.tune->begin(); });
        const auto progress = [&](const Tuning& sofar) { show(sofar, false); };
        show(TuneJob(devices, project, {.job = options, .budget = budget, .progress = progress}).run(), true);
    });
}

void DeviceTools::start(const QString& activity, Job job) {
    commitTyping();
    const std::optional<Project> project = m_panes.editors->project();
    if (!project || !m_workbench.setup())
        return;
    if (const std::optional<Failure>& problem = m_workbench.setup()->problem())
        return emit m_workbench.statusChanged(qs(problem->message.text), Workbench::Mood::Bad);
    m_workbench.stopRun(); // An endless run would keep the timing waiting.
    m_panes.tune->endProgress();
    std::exchange(m_stop, {}).request_stop();
    m_hasChanged = false;
    setBusy(true);
    emit m_workbench.statusChanged(activity + "…", Workbench::Mood::Busy);
    const RunJob::Options options{.guess = true, .withUsage = true, .timeout = jobTimeout, .stop = m_stop.get_token()};
    m_worker.post(1, [=, this, job = std::move(job)] {
        try {
            job(*project, options);
        } catch (const std::exception&) {
            report(options, [this, failure = currentFailure()] { finish(failure.message.text, failure.status); });
        }
    });
}

void DeviceTools::report(const RunJob::Options& options, std::function<void()> work) {
    m_inbox.send([this, stop = options.stop, work = std::move(work)] {
        if (stop == m_stop.get_token())
            work();
    });
}

void DeviceTools::finish(const std::string& summary, Status status) {
    using enum Workbench::Mood;
    setBusy(false);
    const bool stopped = m_stop.stop_requested();
    emit m_workbench.statusChanged((stopped ? "Stopped. " : "") + qs(summary), stopped                ? Quiet
                                                                               : status == Status::Ok ? Good
                                                                                                      : Bad);
}

void DeviceTools::setBusy(bool isBusy) {
    m_isBusy = isBusy;
    m_workbench.setBusy(this, isBusy);
}

} // namespace kp
