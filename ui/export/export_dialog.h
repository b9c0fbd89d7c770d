#pragma once

#include "document/background/job_tracker.h"
#include "export/export_job.h"

#include <QDialog>

class QComboBox;
class QLabel;
class QLineEdit;

namespace kp {

/// Asks for a language and a folder, and exports the project on a thread of its own. It deletes itself on closing.
class ExportDialog : public QDialog {
    Q_OBJECT

public:
    ExportDialog(QWidget* parent, Project project, DeviceEntry device);

signals:
    void exported(const QString& summary);

private:
    const HostDialect& dialect() const;
    Path folder() const;
    void browse();
    /// `replaceable` are the files that the user has agreed to lose.
    void start(const Strings& replaceable);
    /// On the job's thread.
    Delivery perform(const HostDialect& dialect, const Path& folder, const Strings& replaceable,
                     const std::stop_token& stop);
    void askToReplace(const Strings& names);
    void setBusy(bool isBusy);

    const Project m_project;
    const DeviceEntry m_device;
    QComboBox* m_language;
    QLineEdit* m_folder;
    QLabel* m_command;
    QLabel* m_problem;
    QWidget* m_choices = new QWidget;
    QPushButton* m_export;
    JobTracker m_jobs;
};

} // namespace kp
