#include "ui/help/manual_window.h"

#include "ui/widgets/parts.h"

#include <QDialog>
#include <QTextBrowser>

namespace kp {

void showManual(QWidget* parent) {
    auto* window = parent->findChild<QDialog*>("manual");
    if (!window) {
        window = new QDialog(parent);
        window->setObjectName("manual");
        window->setWindowTitle("Kernelpad " KERNELPAD_VERSION " Manual");
        window->resize(820, 640);
        auto* pages = new QTextBrowser;
        pages->document()->setDocumentMargin(20);
        pages->setSource(QUrl("qrc:/resources/manual/index.md"));
        QVBoxLayout* column = makeColumn(window);
        column->addLayout(makeRow({makeButton("back", "left", "Back", [pages] { pages->backward(); }),
                                   makeButton("home", {}, "Contents", [pages] { pages->home(); }), nullptr}));
        column->addWidget(pages);
    }
    window->show();
    window->activateWindow();
}

} // namespace kp
