#include "ui/window/status_bar.h"

#include "document/qt_text.h"
#include "ui/theme/theme.h"
#include "ui/widgets/parts.h"

#include <QMainWindow>
#include <QStatusBar>

namespace kp {
namespace {

QIcon iconOf(Mood mood) {
    switch (mood) {
    case Mood::Good: return icon("tick", &Theme::success);
    case Mood::Doubtful: return icon("warning", &Theme::warning);
    case Mood::Bad: return icon("warning", &Theme::error);
    case Mood::Busy: return icon("run", &Theme::accent);
    default: return {};
    }
}

} // namespace

void addStatusBar(QMainWindow& window, EditorTabs& editors) {
    auto* sign = new QLabel;
    sign->setContentsMargins(8, 0, 0, 0);
    QLabel* status = makeLabel("plain", "status");
    status->setContentsMargins(0, 0, 0, 0);
    auto* position = new QLabel;
    position->setProperty("role", "hint");
    position->setContentsMargins(0, 0, 8, 0);
    window.statusBar()->setSizeGripEnabled(false);
    window.statusBar()->addWidget(sign);
    window.statusBar()->addWidget(status, 1);
    window.statusBar()->addPermanentWidget(position);

    const auto showNotice = [=, &workbench = editors.workbench()] {
        const Notice& notice = workbench.front().notice();
        sign->setPixmap(iconOf(notice.mood).pixmap(QSize(14, 14), sign->devicePixelRatio()));
        status->setText(notice.text);
    };
    QObject::connect(&editors.workbench(), &Workbench::noticeChanged, status, showNotice);

    QObject::connect(&editors, &EditorTabs::stateChanged, position, [position, &window, &editors] {
        CodeEditor* editor = editors.current();
        if (!editor)
            return;
        int line = 0;
        int column = 0;
        editor->getCursorPosition(&line, &column);
        position->setText(QString("Line %1, column %2").arg(line + 1).arg(column + 1));
        window.setWindowTitle(qs(replaced(editor->document().path.filename().string(), "[*]", "[*][*]")) +
                              (editor->hasUnsavedChanges() ? " •" : "") + " – Kernelpad");
    });
}

} // namespace kp
