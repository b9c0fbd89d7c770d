#include "window_support/user.h"

#include <QAbstractItemModelTester>
#include <QInputDialog>
#include <QTreeWidgetItemIterator>

using namespace kp;

namespace {

QTreeWidgetItem* deviceItem(const User& user, const QString& id) {
    for (QTreeWidgetItemIterator item(user.find<QTreeWidget>("deviceTree")); *item; ++item)
        if ((*item)->data(0, Qt::UserRole) == id)
            return *item;
    return nullptr;
}

QString rowText(const QAbstractItemModel& model, int row) {
    QStringList cells;
    for (int column = 0; column < model.columnCount(); ++column)
        cells << model.index(row, column).data().toString();
    return cells.join('|');
}

QString tableText(const User& user, const char* name) {
    const QAbstractItemModel& model = *user.find<QTableView>(name)->model();
    QString text;
    for (int row = 0; row < model.rowCount(); ++row)
        text += rowText(model, row) + '\n';
    return text;
}

QString currentValues(const User& user) {
    const auto* view = user.find<QTableView>("comparedValues");
    return rowText(*view->model(), view->currentIndex().row());
}

} // namespace

class DevicesTest : public QObject {
    Q_OBJECT

    Sandbox m_sandbox;

private slots:
    void comparesDevicesOfTwoPlatforms() {
        m_sandbox.write("k.run.toml", "buffers.v.shape = 1024\nsteps = [{ kernel = 'k', global = 1024 }]");
        const User user({m_sandbox.write("k.cl", R"(kernel void k(global int* v) {
    size_t i = get_global_id(0);
    v[i] = i;
#ifndef POCL_DEVICE_ADDRESS_BITS
    if (i == 5 || i == 900) v[i] = -1;
#endif
})")});
        const QAbstractItemModelTester tester(user.find<QTableView>("comparison")->model());
        auto* tree = user.find<QTreeWidget>("deviceTree");
        const QRect item = tree->visualItemRect(deviceItem(user, "oclgrind:0"));
        QTest::mouseClick(tree->viewport(), Qt::LeftButton, {}, {2 * tree->indentation() + 10, item.center().y()});
        QCOMPARE(deviceItem(user, "oclgrind:0")->checkState(0), Qt::Checked);
        QCOMPARE(user.find<QComboBox>("deviceChoice")->currentData().toString(), "pocl:0");

        user.press("F9");
        EVENTUALLY_CONTAINS(user.status(), "oclgrind:0: mismatch");
        EVENTUALLY_CONTAINS(tableText(user, "comparison"), "Status|ok (reference)|mismatch");
        EVENTUALLY_CONTAINS(tableText(user, "comparison"), "2 of 1024 differ, first at 5");
        EVENTUALLY_CONTAINS(tableText(user, "comparison"), "not real");
        EVENTUALLY_CONTAINS(tableText(user, "comparedProperties"), "Type|cpu|simulator");

        user.find<QComboBox>("compareView")->setCurrentText("Values");
        EVENTUALLY_EQUAL(currentValues(user), "v[5]|5|-1");
        user.click("nextDifference");
        EVENTUALLY_EQUAL(currentValues(user), "v[900]|900|-1");
        user.click("nextDifference");
        EVENTUALLY_EQUAL(currentValues(user), "v[5]|5|-1");

        user.click("pinBaseline");
        user.run();
        EVENTUALLY_CONTAINS(tableText(user, "comparison"), "Baseline|");
    }

    void editsASweepTunesAndApplies() {
        m_sandbox.write(
            "t.run.toml",
            "defines.GAIN = 1\nbuffers.v.shape = 8\nsteps = [{ kernel = 'k', global = 8 }]\nexpect.v.fill = 2");
        const User user({m_sandbox.write("t.cl", "kernel void k(global int* v) { v[get_global_id(0)] = GAIN; }")});
        user.find<QAction>("Edit the Sweep")->trigger();
        user.clickItem(
            user.find<QTreeWidget>("sweepSheet")->findItems("GAIN", Qt::MatchExactly | Qt::MatchRecursive).at(0));
        user.type("1, 2, 3");
        user.press("Shift+F9");
        EVENTUALLY_CONTAINS(user.status(), "3 of 3 tried · 2 failed · best GAIN = 2");
        EVENTUALLY_CONTAINS(tableText(user, "trials"), "3|mismatch||In v, 8 of 8 values differ");
        user.click("applyConfiguration");
        user.run();
        EVENTUALLY_CONTAINS(user.status(), "all 8 values match");
    }

    void stopEndsATuningThatHangs() {
        const User user({m_sandbox.write("h.cl", "kernel void k(volatile global int* v) { while (v[0] == v[0]) {} }")});
        user.press("Shift+F9");
        QVERIFY(user.find<QAction>("Stop")->isEnabled());
        user.press("Shift+F5");
        EVENTUALLY_CONTAINS(user.status(), "Stopped");
        QVERIFY(!user.find<QAction>("Stop")->isEnabled());
    }

    void aHostsDevicesJoinTheTree() {
        const User user;
        user.find<QAction>("Other Machines")->trigger();
        auto* dialog = user.window().findChild<QInputDialog*>();
        dialog->setTextValue(qs("'" + (programFolder() / "kernelpad-runner").string() + "'"));
        dialog->accept();
        const QString id = qs(machineName() + "/pocl:0");
        EVENTUALLY(deviceItem(user, id));
        user.clickItem(deviceItem(user, id));
        QCOMPARE(user.find<QComboBox>("deviceChoice")->currentData().toString(), id);
        user.find<QAction>("Run")->trigger();
        EVENTUALLY_CONTAINS(user.status(), "values match");
    }
};

WINDOW_SUITE(DevicesTest)
#include "devices_test.moc"
