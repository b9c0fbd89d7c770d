#pragma once

#include "base/failure.h"

#include <QTimer>

namespace kp {

/// What Clang and the driver say of one source.
class Problems : public QObject {
    Q_OBJECT

public:
    Problems();

    const Messages& messages() const { return m_shown; }
    /// Whether they belong to the present text.
    bool areCurrent() const { return m_areCurrent; }
    /// The first fix of a problem on that line.
    std::optional<Fix> fixAt(const Location& place) const;

    void outdate(bool isTyping);
    /// Keeps Clang's findings, for the present text.
    void note(Messages fromClang);
    /// Shows Clang's findings, but errors only once the typing has paused for long.
    void showWhenCalm();
    /// Shows Clang's findings with those of the device, which lie in the source or its headers.
    void show(const Messages& fromDevice);

signals:
    void changed();

private:
    Messages m_fromClang;
    Messages m_shown;
    bool m_isAnalysed = false;
    bool m_areCurrent = false;
    QTimer m_longPause;
};

} // namespace kp
