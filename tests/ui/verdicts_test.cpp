#include "window_support/user.h"

using namespace kp;

class WindowVerdictsTest : public QObject {
    Q_OBJECT

    Sandbox m_box;

    Path source(const std::string& value, const std::string& setup) const {
        m_box.write("k.run.toml", "buffers.v.shape = 512\nsteps = [{ kernel = 'k', global = 512 }]\n" + setup);
        return m_box.write("k.cl",
                           "kernel void k(global float* v) { int i = get_global_id(0); v[i] = " + value + "; }");
    }

private slots:
    void aNanLeadsToItsCell() {
        const User user({source("i == 300 ? NAN : 1", "")});
        user.run();
        user.clickText("Show v[300]");
        EVENTUALLY_EQUAL(user.grid().current(), user.position("v result", 300));
    }

    void theOfferedToleranceMakesRoundingPass() {
        const User user({source("1.0002f", "expect.v.fill = 1")});
        user.run();
        EVENTUALLY_CONTAINS(user.log(), "rounding");
        user.clickText("Set rtol");
        user.run();
        EVENTUALLY_CONTAINS(user.status(), "all 512 values match");
    }

    void applyFindsItsStepAfterTheStepsWereReordered() {
        m_box.write("two.run.toml", "buffers.v.shape = 4\nexpect.v.fill = 3\n"
                                    "steps = [{ kernel = 'one', global = 4 }, { kernel = 'two', global = 4 }]");
        const User user({m_box.write("two.cl", "kernel void one(global int* v) { for (volatile int i = 0; i < 2000000; "
                                               "++i) {} v[get_global_id(0)] += 1; }\n"
                                               "kernel void two(global int* v) { v[get_global_id(0)] += 2; }")});
        user.press("Shift+F9"); // It tunes the slower kernel.
        EVENTUALLY_CONTAINS(user.status(), "best");
        user.waitUntilIdle();
        user.click("stepDown");
        user.click("applyConfiguration");
        const std::vector<const Launch*> launches = allLaunches(user.editor().document().setup->setup());
        QCOMPARE(launches.at(1)->kernel, "one");
        QVERIFY(launches[1]->local.given() && !launches[0]->local.given());
    }
};

WINDOW_SUITE(WindowVerdictsTest)
#include "verdicts_test.moc"
