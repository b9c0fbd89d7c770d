#include "window_support/user.h"

#include <QClipboard>
#include <QFileDialog>
#include <QMenu>
#include <QMessageBox>
#include <QRegularExpression>
#include <QScopeGuard>
#include <QTextDocumentFragment>
#include <QWindow>

#include <clocale>

using namespace kp;

namespace {

const QString markup = "<b>R&D<i>";

/// Every text in the window that Qt may take for markup, as the user would read it.
QStringList textsAsShown(const QWidget& window) {
    QStringList texts;
    const auto add = [&](const QString& text, Qt::TextFormat format = Qt::AutoText) {
        const bool isRich = format == Qt::RichText || (format == Qt::AutoText && Qt::mightBeRichText(text));
        texts << (isRich ? QTextDocumentFragment::fromHtml(text).toPlainText() : text);
    };
    const auto addLabelled = [&](QString text) { texts << text.replace(QRegularExpression("&(.)"), "\\1"); };
    const std::function<void(const QAbstractItemModel&, const QModelIndex&)> addItems = [&](auto& model, auto& parent) {
        for (int row = 0; row < model.rowCount(parent); ++row) {
            for (int column = 0; column < model.columnCount(parent); ++column)
                add(model.index(row, column, parent).data(Qt::ToolTipRole).toString());
            addItems(model, model.index(row, 0, parent));
        }
    };
    for (QWidget* widget : window.findChildren<QWidget*>()) {
        add(widget->toolTip());
        for (const QAction* action : widget->actions())
            addLabelled(action->text());
        if (const auto* label = qobject_cast<QLabel*>(widget))
            add(label->text(), label->textFormat());
        if (const auto* browser = qobject_cast<QTextEdit*>(widget))
            texts << browser->toPlainText();
        if (const auto* view = qobject_cast<QAbstractItemView*>(widget); view && view->model())
            addItems(*view->model(), {});
        const auto* tabs = qobject_cast<QTabBar*>(widget);
        for (int index = 0; tabs && index < tabs->count(); ++index) {
            addLabelled(tabs->tabText(index));
            add(tabs->tabToolTip(index));
        }
    }
    return texts;
}

/// Wherever the user's text is shown, from « to », it must be whole.
void verifyMarkupIsShownAsText(const QWidget& window, int leastPlaces) {
    int places = 0;
    for (const QString& text : textsAsShown(window)) {
        QVERIFY2(text.count("«") == text.count("«" + markup + "»"), qPrintable(text));
        places += text.contains("«");
    }
    QVERIFY2(places >= leastPlaces, qPrintable(QString::number(places)));
}

} // namespace

class ForeignTextTest : public QObject {
    Q_OBJECT

private slots:
    void markupStaysText() {
        const Sandbox sandbox;
        const std::string odd = "«" + markup.toStdString() + "»";
        const std::string name = "<p>" + odd + "[*]"; // Qt guesses from the first tag whether a text is rich.
        sandbox.write(name + ".h", "");
        sandbox.write(name + ".csv", "1\n");
        sandbox.write(name + ".run.toml",
                      fmt::format("defines.NOTE = '<p>{0}'\ninclude = ['{1}']\nbuffers.v.init.file = '{1}.csv'\n"
                                  "steps = [{{ kernel = 'k', global = 1 }}]",
                                  odd, name));
        const std::string source = fmt::format("#include \"{}.h\"\n#warning <p>{}\n", name, odd) +
                                   "kernel void k(global int* v) { v[0] = 1; }\n";
        const User user({sandbox.write(name + ".cl", source)});
        user.run();
        user.press("F9");
        user.waitUntilIdle();
        emit user.find<QMenu>("recentFiles")->aboutToShow();
        verifyMarkupIsShownAsText(user.window(), 5);
        QCOMPARE(user.window().windowHandle()->title(), qs(name + ".cl – Kernelpad"));

        user.paste(qs(replaced(source, "#warning", "#error")));
        user.run();
        user.press("F9");
        user.waitUntilIdle();
        sandbox.write(name + ".cl", "");
        user.window().findChild<EditorTabs*>()->open(sandbox.path(name + ".missing.cl"));
        EVENTUALLY(!user.label("fileChanged").isEmpty());
        verifyMarkupIsShownAsText(user.window(), 8);

        whenAsked<QMessageBox>([](QMessageBox& question) {
            verifyMarkupIsShownAsText(question, 1);
            question.button(QMessageBox::Cancel)->click();
        });
        QVERIFY(!user.window().close());

        nameWhenAsked(sandbox.path(name + ".h"));
        whenAsked<QMessageBox>([](QMessageBox& question) {
            verifyMarkupIsShownAsText(question, 1);
            question.button(QMessageBox::Cancel)->click();
            whenAsked<QFileDialog>([](QFileDialog& dialog) { dialog.reject(); });
        });
        user.find<QAction>("Save As")->trigger();
        COMPARE_TEXT(sandbox.read(name + ".h"), "");
    }

    void aDecimalCommaLocaleChangesNoNumber() {
        const Sandbox sandbox;
        create_directories(sandbox.path("temp ü"));
        QCOMPARE(sandbox.execute("localedef", {"-i", "de_DE", "-f", "UTF-8", "./de_DE.UTF-8"}).exitCode, 0);
        qputenv("LOCPATH", sandbox.path().c_str());
        qputenv("LC_ALL", "de_DE.UTF-8");
        qputenv("TMPDIR", sandbox.path("temp ü").c_str());
        const auto restore = qScopeGuard([] {
            for (const char* name : {"LOCPATH", "LC_ALL", "TMPDIR"})
                qunsetenv(name);
            std::setlocale(LC_ALL, "C.UTF-8");
            QLocale::setDefault(QLocale::c());
        });
        QVERIFY(std::setlocale(LC_ALL, ""));
        QLocale::setDefault(QLocale("de_DE"));
        QCOMPARE(std::to_string(1.5), "1,500000");

        sandbox.write("größe 1/k.h", "#define HALF 0.5f");
        sandbox.write("größe 1/v.csv", "1234.5\n2.25\n");
        sandbox.write("k.run.toml", "include = ['größe 1']\ndefines.GAIN = 1.5\nconstants.n = 0.25\n"
                                    "buffers.v.init.file = 'größe 1/v.csv'\nsteps = [{ kernel = 'k', global = 2 }]\n");
        const User user({sandbox.write("k.cl", R"(#include "k.h"
kernel void k(global float* v, float n) {
    v[get_global_id(0)] = v[get_global_id(0)] * GAIN + n + HALF;
    if (get_global_id(0) == 0) printf("%.2f", n);
})")});
        user.run();
        EVENTUALLY_EQUAL(user.column("v result", 2), "1852.5 4.125");
        QCOMPARE(user.find<QsciScintilla>("printf")->text(), "0.25");
        user.set("n", "0.75");
        user.clickCell("v input", 1);
        user.type("0.5\n");
        user.run();
        EVENTUALLY_EQUAL(user.column("v result", 2), "1853 2");
        user.clickCell("v input", 0);
        user.press("Ctrl+C");
        EVENTUALLY_EQUAL(QApplication::clipboard()->text().trimmed(), "1234.5");
        user.press("F9");
        user.waitUntilIdle();
        const QStringList withCommas = textsAsShown(user.window()).filter(QRegularExpression("\\d,\\d"));
        QVERIFY2(withCommas.isEmpty(), qPrintable(withCommas.join('\n')));

        user.press("Ctrl+S");
        COMPARE_TEXT(sandbox.kernelpad("run k.cl --set GAIN=2.5 --save v=out.csv").values("v"), "[3087.5,2.5]");
        VERIFY_CONTAINS(sandbox.read("out.csv"), "3087.5");
    }

    void aHugeMessageIsCutInTheLog() {
        const User user;
        user.paste("#error " + QString("word ").repeated(200000) + "\nkernel void k() {}");
        user.run();
        QVERIFY(user.log().contains("word word") && user.log().size() < 100000);
    }
};

WINDOW_SUITE(ForeignTextTest)
#include "foreign_text_test.moc"
