#pragma once

#include "base/files.h"
#include "document/background/job_tracker.h"

#include <QTimer>

#include <map>
#include <set>

namespace kp {

/// Tells when files change, appear or go. It looks at them in turn, on a thread of its own: the system's notices miss
/// changes from other machines in a network folder, and lose track of a file that is replaced.
class FileWatch : public QObject {
    Q_OBJECT

public:
    FileWatch();

    void setPaths(const std::set<Path>& paths);

signals:
    /// Once they have come to rest, so that a file is not taken while it is half written.
    void changed(const std::set<kp::Path>& paths);

private:
    struct Stamps {
        std::string reported;
        std::string lastSeen;
    };

    void look();
    void compare(const std::map<Path, std::string>& seen);

    std::map<Path, Stamps> m_files;
    QTimer m_timer;
    JobTracker m_looks;
};

} // namespace kp
