#include "ui/theme/theme.h"
#include "window_support/user.h"

using namespace kp;

class PipelineTest : public QObject {
    Q_OBJECT

private slots:
    void isBuiltAndSteppedByClicksAndKeys() {
        const User user;
        user.press("Ctrl+N");
        user.type("kernel void seed(global int* now) { now[get_global_id(0)] = get_global_id(0); }\n"
                  "kernel void grow(global const int* now, global int* next, int t) { next[get_global_id(0)] = 2 * "
                  "now[get_global_id(0)] + t; }");
        EVENTUALLY(user.row("now"));
        user.set("n", "3");
        user.click("addStep");
        user.choose("Launch grow");
        EVENTUALLY_EQUAL(user.value("Kernel"), "grow");
        user.set("Loop/Swap", "now, next");
        user.click("addStep");
        user.choose("Loop around this step");
        user.set("Repeat", "3");
        user.set("Counter", "t");
        user.run();
        EVENTUALLY_EQUAL(user.column("now result", 3), "4 12 20");
        auto* steps = user.find<QTreeWidget>("steps");
        QVERIFY(steps->topLevelItem(1)->child(0)->text(1).contains("s"));

        user.clickItem(steps->topLevelItem(0));
        user.click("runToStep");
        EVENTUALLY_EQUAL(user.column("now result", 3), "0 1 2");
        EVENTUALLY_CONTAINS(user.status(), "Paused before pass 1 of 3");
        user.press("F10");
        EVENTUALLY_EQUAL(user.column("now result", 3), "0 2 4");
        user.press("F6");
        EVENTUALLY_EQUAL(user.column("now result", 3), "4 12 20");
        user.waitUntilIdle();

        QTest::mouseClick(steps->viewport(), Qt::LeftButton, {},
                          steps->visualItemRect(steps->topLevelItem(0)).topLeft() + QPoint(9, 8));
        EVENTUALLY_CONTAINS(user.status(), "Changed");
        EVENTUALLY_EQUAL(steps->topLevelItem(1)->child(0)->foreground(1).color(), theme().faint);
        user.press("F6"); // On from the present state, without the step that seeds it.
        EVENTUALLY_EQUAL(user.column("now result", 3), "36 100 164");

        user.press("Ctrl+Z");
        user.click("stepDown");
        user.run();
        EVENTUALLY_EQUAL(user.column("now result", 3), "0 1 2");
    }

    void continueNeverTakesAnotherSourcesBuffers() {
        const User user;
        for (const QString step : {"100", "1"}) {
            user.press("Ctrl+N");
            user.paste("kernel void k(global int* v) { if (get_global_id(0) == 0) v[0] += " + step + "; }");
            for (const int times : {1, 2}) {
                user.press("F6");
                EVENTUALLY_EQUAL(user.column("v result", 1),
                                 QString::number(user.cell("v input", 0).text.toInt() + times * step.toInt()));
                user.waitUntilIdle();
            }
        }
    }

    void argumentsOfEveryKindAreEdited() {
        const User user;
        user.paste(
            "typedef struct { int add; float2 scale; } Options;\n"
            "kernel void k(read_only image2d_t picture, sampler_t s, Options o, local int* tile, global float* out) {"
            " tile[0] = o.add; out[0] = read_imagef(picture, s, (float2)(1, 0.5f)).x * o.scale.y + tile[0]; }");
        user.set("Global size", "1");
        user.set("o", "1, 2, 10");
        user.set("picture/Shape", "2, 1");
        user.pick("picture/Starts as", "formula");
        user.pick("s/Filter", "LINEAR");
        user.pick("out/Flags", "WRITE_ONLY");
        user.pick("out/Expect", "formula");
        user.set("out/Formula", "6");
        user.run();
        QVERIFY2(user.status().contains("the value matches"), qPrintable(user.log()));

        user.set("tile", "2 +");
        QVERIFY(user.label("launchSheetError").contains("should follow"));
    }
};

WINDOW_SUITE(PipelineTest)
#include "pipeline_test.moc"
