#include "window_support/user.h"

#include "ui/export/export_dialog.h"

#include <QComboBox>
#include <QLineEdit>
#include <QMessageBox>
#include <QPushButton>

using namespace kp;

class ExportTest : public QObject {
    Q_OBJECT

private slots:
    void exportsUnsavedTextAndAsksBeforeReplacing() {
        const Sandbox sandbox;
        const User user;
        user.press("Ctrl+N");
        user.paste("kernel void k(global int* out) { out[get_global_id(0)] = 4711; }");
        sandbox.write("out/main.py", "mine");

        user.press("Ctrl+Shift+E");
        QVERIFY(user.find<ExportDialog>({}));
        user.find<QComboBox>("exportLanguage")->setCurrentIndex(2);
        auto* folder = user.find<QLineEdit>("exportFolder");
        folder->setText(sandbox.path("out").c_str());
        const auto answer = [&](QMessageBox::ButtonRole role) {
            QTest::keyClick(folder, Qt::Key_Return);
            EVENTUALLY(user.find<QMessageBox>({}));
            auto* question = user.find<QMessageBox>({});
            QVERIFY(question->text().endsWith("already holds main.py."));
            for (QAbstractButton* button : question->buttons())
                if (question->buttonRole(button) == role)
                    button->click();
            EVENTUALLY(!user.find<QMessageBox>({}));
        };
        answer(QMessageBox::RejectRole);
        COMPARE_TEXT(sandbox.read("out/main.py"), "mine");
        answer(QMessageBox::DestructiveRole);
        EVENTUALLY(!user.find<ExportDialog>({}));
        QVERIFY(user.status().startsWith("Exported main.py to "));
        VERIFY_CONTAINS(sandbox.execute("/bin/sh", {"-c", "cd out && /usr/bin/python3 main.py"}).output,
                        "out: 4711 4711");
    }

    void aBrokenSourceIsExplainedInTheDialog() {
        const Sandbox sandbox;
        const User user;
        user.paste("kernel void k(global int* out) { misspelt; }");
        user.press("Ctrl+Shift+E");
        auto* folder = user.find<QLineEdit>("exportFolder");
        folder->setText(sandbox.path("out").c_str());
        QTest::keyClick(folder, Qt::Key_Return);
        EVENTUALLY_CONTAINS(user.label("exportProblem"), "misspelt");
        QVERIFY(!exists(sandbox.path("out")));
        QTest::keyClick(folder, Qt::Key_Return);
        QTest::keyClick(user.find<ExportDialog>({}), Qt::Key_Escape);
        EVENTUALLY(!user.find<ExportDialog>({}));
    }
};

WINDOW_SUITE(ExportTest)
#include "export_test.moc"
