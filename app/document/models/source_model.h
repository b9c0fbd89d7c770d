#pragma once

#include "document/editing/setup_document.h"
#include "document/models/problems.h"
#include "document/models/results.h"
#include "document/models/runs.h"

#include <QPointer>

#include <set>
#include <typeindex>

namespace kp {

class Workbench;

enum class Mood { Quiet, Busy, Good, Doubtful, Bad };

/// One line on how a source is doing.
struct Notice {
    QString text;
    Mood mood = Mood::Quiet;
};

/// All that is known of one open source: its analysis, its results, its jobs and its pause. It has no widgets; panes
/// observe the one in front.
class SourceModel : public QObject {
    Q_OBJECT

public:
    /// `project` gives the source as it is at that moment. Without a setup it is the blank, which does nothing.
    SourceModel(Workbench& workbench, SetupDocument* setup, std::function<Project()> project);
    ~SourceModel() override;

    Workbench& workbench() const { return m_workbench; }
    SetupDocument* setup() const { return m_setup; }
    Project project() const { return m_project(); }
    bool isInFront() const;
    /// Counts the edits of the text, the setup and the files that they name.
    int revision() const { return m_revision; }
    /// While the text is broken, that of the text before.
    const std::shared_ptr<const Analysis>& analysis() const { return m_analysis; }
    const Strings& headers() const { return m_headers; }
    /// Its headers and data files.
    std::vector<Path> inputs() const;
    /// Whether a change of that file may change its results.
    bool mayRead(const Path& file) const;
    /// Refuses to save over the source, its setup, a header, an input or expected values.
    void protectInputsFrom(const Path& target) const;
    const Notice& notice() const { return m_notice; }

    Problems& problems() { return m_problems; }
    Results& results() { return m_results; }
    Runs& runs() { return m_runs; }
    /// What a tool or a pane keeps for this source. It is made on first use; a QObject is given this model.
    template <class Part>
    Part& part();

    enum class Edit { Typing, Other };
    void noteEdit(Edit edit);
    /// Takes what Clang made of that revision, and the setup as fitted to it.
    void takeAnalysis(int revision, const FittedSource& fitted);
    void say(const QString& text, Mood mood);
    /// Does `start` once the devices are listed, in place of whatever was waiting for that.
    void whenDevicesAreListed(std::function<void()> start);

    /// The jobs then count for isBusy() and stop().
    void track(JobTracker& jobs);
    bool isBusy() const;
    void stop();
    /// Leaves the device's memory to other sources.
    void giveUpBuffers();

signals:
    void edited(kp::SourceModel::Edit edit);
    void analysed();
    void noticeChanged();
    void busyChanged();
    void stopping();
    void givingUpBuffers();

private:
    Workbench& m_workbench;
    QPointer<SetupDocument> m_setup;
    std::function<Project()> m_project;
    int m_revision = 0;
    std::shared_ptr<const Analysis> m_analysis = std::make_shared<Analysis>();
    int m_analysedRevision = -1;
    Strings m_headers;
    std::set<Path> m_inputs; ///< As they are named, and resolved.
    Notice m_notice;
    std::function<void()> m_awaitsDevices;
    std::vector<JobTracker*> m_jobs;
    Problems m_problems;
    Results m_results;
    Runs m_runs{*this};
    std::map<std::type_index, std::shared_ptr<void>> m_parts;
};

template <class Part>
Part& SourceModel::part() {
    std::shared_ptr<void>& part = m_parts[typeid(Part)];
    if (!part) {
        if constexpr (std::is_base_of_v<QObject, Part>)
            part = std::make_shared<Part>(*this);
        else
            part = std::make_shared<Part>();
    }
    return *static_cast<Part*>(part.get());
}

} // namespace kp
