#pragma once

#include "ui/window/panes.h"

#include <QTimer>

namespace kp {

/// What Clang and the driver say of the source, shown in the editors and in the Problems pane.
class ProblemList {
public:
    explicit ProblemList(Panes& panes);

    /// For another source, which has no problems yet.
    void reset();
    void outdate(bool isTyping);
    /// Keeps Clang's findings, for the present text.
    void note(Messages fromClang);
    /// Shows Clang's findings, but errors only once the typing has paused for long.
    void showWhenCalm();
    /// Shows Clang's findings with those of the device that lie in the source.
    void show(Messages fromDevice);

    /// Whether those on show belong to the present text.
    bool isCurrent() const { return m_isCurrent; }
    std::optional<Fix> fixAtCaret() const;

private:
    Panes& m_panes;
    Messages m_fromClang;
    Messages m_shown;
    bool m_isAnalysed = false;
    bool m_isCurrent = true;
    QTimer m_longPause;
};

} // namespace kp
