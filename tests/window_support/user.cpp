#include "window_support/user.h"

#include <QAbstractTextDocumentLayout>
#include <QApplication>
#include <QClipboard>
#include <QDir>
#include <QFileDialog>
#include <QListView>
#include <QMenu>
#include <QMessageBox>
#include <QPushButton>
#include <QSettings>

namespace kp {

namespace {

QPushButton* visibleButton(const QWidget& parent, const QString& label) {
    for (QPushButton* button : parent.findChildren<QPushButton*>())
        if (button->isVisible() && button->text().remove('&') == label)
            return button;
    return nullptr;
}

} // namespace

void answerWhenAsked(const QString& label) {
    whenAsked<QMessageBox>([label](QMessageBox& box) { visibleButton(box, label)->click(); });
}

void nameWhenAsked(const Path& path) {
    whenAsked<QFileDialog>([path](QFileDialog& dialog) {
        dialog.findChild<QListView*>("listView")->clearSelection(); // As typing would.
        dialog.findChild<QLineEdit*>("fileNameEdit")->setText(qs(path.string()));
        static_cast<QDialog&>(dialog).accept();
    });
}

User::User(const std::vector<Path>& files, const Path& home) {
    const QString folder = qs((home.empty() ? m_settings.path() : home).string());
    QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, folder);
    if (qEnvironmentVariable("XDG_DATA_HOME") != folder)
        qputenv("XDG_DATA_HOME", folder.toUtf8());
    QApplication::setOrganizationName("kernelpad");
    QStringList names;
    for (const Path& file : files)
        names << qs(file.string());
    open(names);
}

void User::restart() {
    QVERIFY(m_window->close());
    m_window.reset();
    open({});
}

void User::open(const QStringList& files) {
    m_window = std::make_unique<MainWindow>(files);
    m_window->resize(1280, 1000);
    m_window->show();
    m_window->activateWindow();
    QVERIFY(QTest::qWaitForWindowActive(m_window.get()));
    EVENTUALLY(m_window->workbench().devices().isSettled());
    waitUntilIdle();
}

CodeEditor& User::editor() const {
    return *m_window->findChild<EditorTabs*>()->current();
}

void User::press(const char* keys) const {
    const QKeyCombination key = QKeySequence(keys)[0];
    QTest::keyClick(QApplication::focusWidget() ? QApplication::focusWidget() : m_window.get(), key.key(),
                    key.keyboardModifiers());
}

void User::type(const QString& text) const {
    for (const QChar letter : text)
        letter == '\n' ? press("Return") : QTest::keyClick(QApplication::focusWidget(), letter.toLatin1());
}

void User::click(const QString& buttonName) const {
    // Near its left edge, since a tick box that has yet to be laid out may be wider than the part that takes clicks.
    auto* button = find<QAbstractButton>(buttonName);
    QTest::mouseClick(button, Qt::LeftButton, {}, {6, button->height() / 2});
    QApplication::processEvents();
}

void User::answer(const QString& label) const {
    QTRY_VERIFY2_WITH_TIMEOUT(visibleButton(*m_window, label), qPrintable(label), 30000);
    QTest::mouseClick(visibleButton(*m_window, label), Qt::LeftButton);
    QApplication::processEvents();
}

void User::choose(const QString& text) const {
    auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
    QVERIFY(menu);
    const QList<QAction*> actions = menu->actions();
    const auto action = std::ranges::find(actions, text, &QAction::text);
    QVERIFY2(action != actions.end(), qPrintable(text));
    QTest::mouseClick(menu, Qt::LeftButton, {}, menu->actionGeometry(*action).center());
    m_window->activateWindow();
    QVERIFY(QTest::qWaitForWindowActive(m_window.get()));
}

void User::paste(const QString& source) const {
    QApplication::clipboard()->setText(source);
    press("Ctrl+1");
    press("Ctrl+A");
    press("Ctrl+V");
}

void User::run() const {
    press("Ctrl+Return");
    waitUntilIdle();
}

void User::waitUntilIdle() const {
    EVENTUALLY(!find<QAction>("Stop")->isEnabled());
}

QTreeWidgetItem* User::row(const QString& path) const {
    for (const char* sheet : {"launchSheet", "buildSheet"}) {
        QTreeWidgetItem* item = find<QTreeWidget>(sheet)->invisibleRootItem();
        for (const QString& label : path.split('/')) {
            QTreeWidgetItem* parent = std::exchange(item, nullptr);
            for (int index = 0; parent && index < parent->childCount(); ++index)
                if (parent->child(index)->text(0) == label && !parent->child(index)->isDisabled())
                    item = parent->child(index);
        }
        if (item)
            return item;
    }
    return nullptr;
}

QString User::value(const QString& path) const {
    return row(path) ? row(path)->text(1) : "no such row";
}

void User::clickItem(QTreeWidgetItem* item) const {
    QTreeWidget* tree = item->treeWidget();
    tree->scrollToItem(item);
    const QPoint point(tree->viewport()->width() * 2 / 3, tree->visualItemRect(item).center().y());
    QTest::mouseClick(tree->viewport(), Qt::LeftButton, {}, point);
}

void User::clickRow(const QString& path) const {
    QTRY_VERIFY2_WITH_TIMEOUT(row(path), qPrintable(path), 30000);
    press(row(path)->treeWidget()->objectName() == "buildSheet" ? "Ctrl+5" : "Ctrl+2");
    if (row(path)->parent() && !row(path)->parent()->isExpanded())
        clickRow(path.section('/', 0, -2));
    clickItem(row(path));
}

void User::set(const QString& path, const QString& text) const {
    clickRow(path);
    press("Backspace");
    type(text + '\n');
    QTest::qWait(1); // The field commits from the event loop.
}

void User::pick(const QString& path, const QString& choice) const {
    clickRow(path);
    choose(choice);
}

CellPosition User::position(const QString& heading, std::uint64_t row) const {
    for (const Band& band : m_window->findChild<TablePane*>()->table().bands())
        if (band.title + ' ' + band.note == heading)
            return {row, band.columns.first};
    return {row, UINT64_MAX};
}

GridCell User::cell(const QString& heading, std::uint64_t row) const {
    return m_window->findChild<TablePane*>()->table().cell(position(heading, row));
}

QString User::column(const QString& heading, std::uint64_t count) const {
    QStringList texts;
    for (std::uint64_t row = 0; row < count; ++row)
        texts << (cell(heading, row).dimmed ? "(" + cell(heading, row).text + ")" : cell(heading, row).text);
    return texts.join(' ');
}

void User::clickCell(const QString& heading, std::uint64_t row, Qt::KeyboardModifiers modifiers) const {
    EVENTUALLY(!cell(heading, row).text.isEmpty());
    grid().setFocus();
    QTest::mouseClick(grid().viewport(), Qt::LeftButton, modifiers, grid().rectOf(position(heading, row)).center());
}

QString User::status() const {
    return label("status");
}

QString User::log() const {
    return find<QTextBrowser>("log")->toPlainText();
}

QString User::label(const QString& name) const {
    return find<QLabel>(name)->isVisible() ? find<QLabel>(name)->text() : QString();
}

void User::clickText(const QString& text, const QString& pane) const {
    auto* browser = find<QTextBrowser>(pane);
    EVENTUALLY_CONTAINS(browser->toPlainText(), text);
    QTextCursor cursor = browser->document()->find(text);
    cursor.setPosition(cursor.selectionStart() + 1);
    browser->setTextCursor(cursor);
    QTest::mouseClick(browser->viewport(), Qt::LeftButton, {}, browser->cursorRect(cursor).center());
}

std::vector<int> User::runners() {
    std::vector<int> found;
    for (const QString& number : QDir("/proc").entryList({"[0-9]*"})) {
        QFile file("/proc/" + number + "/stat");
        const QByteArrayList fields = file.open(QFile::ReadOnly) ? file.readAll().split(' ') : QByteArrayList();
        if (fields.value(1).startsWith("(kernelpad-runn") &&
            fields.value(3).toLongLong() == QApplication::applicationPid())
            found.push_back(number.toInt());
    }
    return found;
}

} // namespace kp
