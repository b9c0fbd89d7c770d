#pragma once

#include "document/models/source_model.h"

namespace kp {

/// The open sources, and what they share: the devices, the runners and Clang. It has no widgets.
class Workbench : public QObject {
    Q_OBJECT

public:
    /// How many sources may keep their buffers on a device, the one in front included.
    static constexpr std::size_t sourcesWithBuffers = 3;

    Workbench();

    DeviceList& devices() { return m_devices; }
    RunnerPool& runners() { return m_runners; }
    AnalyserClient& analyser() { return m_analyser; }
    JobThread& analysisThread() { return m_analysisThread; }

    /// It starts behind the others.
    SourceModel& add(SetupDocument& setup, std::function<Project()> project);
    /// If it is in front, the one that was there before comes back.
    void remove(SourceModel& source);
    void bringForward(SourceModel& source);
    /// The blank, while no source is open.
    SourceModel& front() { return m_front ? *m_front : m_blank; }
    /// The one that was last in front comes first.
    std::list<SourceModel>& sources() { return m_sources; }

    /// Counts as an edit of each source that reads the file as a header or as data.
    void noteChangeOf(const Path& file, const SourceModel* except = nullptr);

    bool isLive() const { return m_isLive; }
    /// While it is set, the source in front runs after every edit.
    void setLive(bool isLive);

    /// For jobs that belong to no one source. They count for isBusy() and stop(), beside those of the source in front.
    void track(JobTracker& jobs);
    bool isBusy();
    void stop();

signals:
    /// front() is still the one that leaves.
    void frontLeaving();
    void frontChanged();
    /// That of the source in front.
    void noticeChanged();
    void busyChanged();
    void stopping();

private:
    void setFront(SourceModel* source);
    void shareDeviceMemory();

    DeviceList m_devices;
    AnalyserClient m_analyser;
    RunnerPool m_runners{m_devices};
    JobThread m_analysisThread;
    bool m_isLive = false;
    std::vector<QPointer<JobTracker>> m_jobs;
    SourceModel* m_front = nullptr;
    SourceModel m_blank{*this, nullptr, nullptr};
    std::list<SourceModel> m_sources;
};

} // namespace kp
