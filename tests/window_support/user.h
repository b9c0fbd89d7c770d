#pragma once

#include "support/sandbox.h"
#include "ui/window/main_window.h"

#include <QApplication>
#include <QTest>

namespace kp {

/// A person at a real main window, with fresh settings: it acts through keys and clicks, and reads what is shown.
class User {
public:
    /// With no files, it waits until the first example has run. Users with one `home` share settings and drafts.
    explicit User(const std::vector<Path>& files = {}, const Path& home = {});

    /// Closes the window, which must have nothing unsaved, and opens another.
    void restart();

    template <class Widget>
    Widget* find(const QString& name) const {
        return m_window->findChild<Widget*>(name);
    }
    MainWindow& window() const { return *m_window; }
    CodeEditor& editor() const;
    GridView& grid() const { return *find<GridView>("table"); }

    void press(const char* keys) const;
    /// Into the widget that has the focus.
    void type(const QString& text) const;
    void click(const QString& buttonName) const;
    /// In a bar above the editor, once it is there.
    void answer(const QString& label) const;
    /// In the menu that is open.
    void choose(const QString& text) const;
    /// Replaces the editor's text by pasting.
    void paste(const QString& source) const;
    /// Presses Ctrl+Enter and waits for the end.
    void run() const;
    void waitUntilIdle() const;

    /// `path` is the labels of a sheet's row and of those above it, such as "a/Shape".
    QTreeWidgetItem* row(const QString& path) const;
    QString value(const QString& path) const;
    void clickRow(const QString& path) const;
    void set(const QString& path, const QString& text) const;
    void pick(const QString& path, const QString& choice) const;
    void clickItem(QTreeWidgetItem* item) const;

    /// `heading` is such as "out result".
    CellPosition position(const QString& heading, std::uint64_t row) const;
    GridCell cell(const QString& heading, std::uint64_t row) const;
    /// The first `count` cells, with spaces between.
    QString column(const QString& heading, std::uint64_t count) const;
    void clickCell(const QString& heading, std::uint64_t row, Qt::KeyboardModifiers modifiers = {}) const;

    QString status() const;
    QString log() const;
    /// What a label says, if it is visible.
    QString label(const QString& name) const;
    /// In the log, or in another pane of links.
    void clickText(const QString& text, const QString& pane = "log") const;

    /// The window's runner processes.
    static std::vector<int> runners();

private:
    void open(const QStringList& files);

    TemporaryFolder m_settings;
    std::unique_ptr<MainWindow> m_window;
};

/// Does `work` to the next modal dialog, from inside its own event loop.
template <class Dialog>
void whenAsked(const std::function<void(Dialog&)>& work) {
    QTimer::singleShot(10, [work] {
        auto* dialog = qobject_cast<Dialog*>(QApplication::activeModalWidget());
        dialog ? work(*dialog) : whenAsked(work);
    });
}

/// Clicks the button with this label in the next message box.
void answerWhenAsked(const QString& label);
/// Gives this name to the next file dialog.
void nameWhenAsked(const Path& path);

} // namespace kp
