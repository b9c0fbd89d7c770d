#include "data/pictures/picture_colours.h"
#include "window_support/user.h"

using namespace kp;

namespace {

PictureCanvas& canvasOf(const User& user, const char* name = "picture") {
    return *user.find<PictureCanvas>(name);
}

/// The middle of a cell.
QPoint placeOf(const PictureCanvas& canvas, double x, double y) {
    const QRectF whole = canvas.content();
    const Sizes& volume = canvas.scene().choice.volume;
    return QPointF(whole.left() + whole.width() * (x + 0.5) / static_cast<double>(volume[0]),
                   whole.top() + whole.height() * (y + 0.5) / static_cast<double>(volume[1]))
        .toPoint();
}

QRgb colourAt(PictureCanvas& canvas, double x, double y) {
    return canvas.grab().toImage().pixel(placeOf(canvas, x, y));
}

void pick(const User& user, const char* box, const QString& text) {
    auto* choices = user.find<QComboBox>(box);
    QVERIFY2(choices->findText(text) >= 0, qPrintable(text));
    choices->setFocus();
    user.press("Home");
    while (choices->currentText() != text)
        user.press("Down");
}

void turnWheel(QWidget& widget, const QPoint& place, int notches) {
    QWheelEvent event(place, widget.mapToGlobal(place), {}, {0, 120 * notches}, {}, {}, Qt::NoScrollPhase, false);
    QApplication::sendEvent(&widget, &event);
}

} // namespace

class PicturePaneTest : public QObject {
    Q_OBJECT

    Sandbox m_box;

    Path write(std::string_view source, std::string_view setup) const {
        m_box.write("k.run.toml", setup);
        return m_box.write("k.cl", source);
    }

private slots:
    void aHeatMapShowsValuesNaNsAndGroupsAndLeadsToTheTable() {
        const User user({write("kernel void k(global float* v) { int i = get_global_id(1) * 8 + get_global_id(0);"
                               " v[i] = i == 10 ? NAN : v[i] + i; }",
                               "buffers.v = { shape = [8, 4], init.fill = 1 }\n"
                               "steps = [{ kernel = 'k', global = [8, 4], local = [4, 2] }]")});
        user.run();
        user.press("Ctrl+9");
        PictureCanvas& canvas = canvasOf(user);
        EVENTUALLY(canvas.depiction());
        QCOMPARE(user.find<QComboBox>("pictureKind")->currentText(), "Heat map");
        QCOMPARE(colourAt(canvas, 0, 0), heatRamp()[0]);
        QCOMPARE(colourAt(canvas, 7, 3), heatRamp()[255]);
        QCOMPARE(colourAt(canvas, 2, 1), nanColour);

        const QImage plain = canvas.grab().toImage();
        user.click("showGroups");
        const auto isRuledAt = [&](double x) {
            const QRect around(placeOf(canvas, x, 0) - QPoint(2, 0), QSize(5, 1));
            return canvas.grab().toImage().copy(around) != plain.copy(around);
        };
        QVERIFY(isRuledAt(3.5) && !isRuledAt(1.5));

        QTest::mouseMove(&canvas, placeOf(canvas, 5, 2));
        EVENTUALLY_EQUAL(user.label("pictureReadout"), "x 5, y 2   v[21] = 22");
        pick(user, "pictureCounterpart", "Beside v input");
        PictureCanvas& difference = canvasOf(user, "thirdPicture");
        EVENTUALLY(difference.depiction());
        QVERIFY(difference.depiction()->scales[0] == (Interval{-31, 31}));

        user.window().findChild<PicturePane*>()->saveAs(m_box.path("v.png"));
        QVERIFY(QImage(qs(m_box.path("v.png").string())).width() > 2 * canvas.width());

        QTest::mouseClick(&difference, Qt::LeftButton, {}, placeOf(difference, 1, 3));
        EVENTUALLY(user.grid().isVisible());
        QVERIFY(user.grid().current() == user.position("v result", 25));
    }

    void zoomingFindsTheSpikeThatAPlotKept() {
        const User user({write("kernel void k(global int* v) { v[get_global_id(0)] = get_global_id(0) == 750000; }",
                               "buffers.v.shape = 1000000\nsteps = [{ kernel = 'k', global = 1000000 }]")});
        user.press("Ctrl+9");
        PictureCanvas& canvas = canvasOf(user);
        user.run();
        EVENTUALLY(canvas.depiction());
        QVERIFY(canvas.depiction()->scales[0] == (Interval{0, 1}));
        for (int turn = 0; turn < 14; ++turn)
            turnWheel(canvas, placeOf(canvas, 750000, 0), 4);
        EVENTUALLY(canvas.depiction()->width < 10);
        QTest::mouseMove(&canvas, placeOf(canvas, 750000, 0));
        EVENTUALLY_EQUAL(user.label("pictureReadout"), "v[750000] = 1");
        user.click("fitPicture");
        EVENTUALLY(canvas.depiction()->width > 100);

        pick(user, "pictureKind", "Histogram");
        EVENTUALLY(canvas.depiction());
        QTest::mouseMove(&canvas, QPoint(canvas.width() / 3, canvas.height() / 2));
        EVENTUALLY_EQUAL(user.label("pictureReadout"), "999999 values of 0");

        user.press("Ctrl+1");
        user.type(" ");
        EVENTUALLY(canvas.isDimmed());
        user.run();
        EVENTUALLY(!canvas.isDimmed());
    }

    void aVolumeIsShownASliceAtATime() {
        const User user({write("kernel void k(global const int* v) {}",
                               "buffers.v = { shape = [2, 2, 5], init.fill = '100 * z + x' }\n"
                               "steps = [{ kernel = 'k', global = 1 }]")});
        user.press("Ctrl+9");
        const PictureCanvas& canvas = canvasOf(user);
        EVENTUALLY(canvas.depiction() && canvas.depiction()->scales[0] == (Interval{200, 201}));
        QTest::keyClick(user.find<QSlider>("pictureSlice"), Qt::Key_End);
        EVENTUALLY(canvas.depiction()->scales[0] == (Interval{400, 401}));
    }

    void slidersAndThePointerRerunWithoutABuildAndUndoAsOne() {
        const User user(
            {write("kernel void k(global float* v, float gain, int px, float py) {"
                   " v[0] = gain; v[1] = px; v[2] = py; }",
                   "constants = { gain = 0.5, px = 0, py = 0 }\nbuffers.v.shape = [10, 4]\n"
                   "steps = [{ kernel = 'k', global = 1 }]\nranges = { gain = [0, 2], py = [-1, 1, 0.25] }\n"
                   "picture = { buffer = 'v', pointer = ['px', 'py'] }")});
        user.run();
        PictureCanvas& canvas = canvasOf(user);
        EVENTUALLY(canvas.depiction());
        for (const Qt::Key key : {Qt::Key_End, Qt::Key_Left})
            QTest::keyClick(user.find<QSlider>("slider gain"), key);
        EVENTUALLY(canvas.depiction()->scales[0].high == 1.98F);
        QTest::mouseClick(&canvas, Qt::LeftButton, {}, placeOf(canvas, 7, 3));
        EVENTUALLY(canvas.depiction()->scales[0].high == 7);
        user.waitUntilIdle();
        QVERIFY2(user.log().contains("earlier"), qPrintable(user.log()));
        user.press("Ctrl+3");
        EVENTUALLY_EQUAL(user.column("v result", 3), "1.98 7 0.75");
        user.press("Ctrl+Z");
        user.press("Ctrl+Z");
        EVENTUALLY_EQUAL(user.value("gain"), "0.5");
    }

    void theWheelMovesACameraAboutThePointer() {
        const User user({write("kernel void k(global float* v, float x0, float y0, float w) {"
                               " v[0] = x0; v[1] = y0; v[2] = w; }",
                               "constants = { x0 = 0, y0 = 0, w = 10 }\nbuffers.v.shape = [10, 5]\n"
                               "steps = [{ kernel = 'k', global = 1 }]\n"
                               "picture = { buffer = 'v', camera = ['x0', 'y0', 'w'] }")});
        user.run();
        PictureCanvas& canvas = canvasOf(user);
        EVENTUALLY(canvas.depiction());
        turnWheel(canvas, placeOf(canvas, 9.5, 2), 1);
        EVENTUALLY_EQUAL(user.value("w").toDouble(), 8);
        QVERIFY(std::abs(user.value("x0").toDouble() - 1) < 0.01);
    }

    void aPipelineShowsItsLastResultFirst() {
        const User user({write("kernel void k(global const int* from, global int* to) { to[0] = from[0] + 1; }",
                               "buffers = { a.shape = 2, b.shape = 2, c.shape = 2 }\n"
                               "steps = [{ kernel = 'k', global = 1, args = ['a', 'b'] },"
                               " { kernel = 'k', global = 1, args = ['b', 'c'] }]")});
        user.run();
        user.press("Ctrl+9");
        EVENTUALLY_EQUAL(user.find<QComboBox>("pictureSeries")->currentText(), "c result");
    }

    void aWrongPictureIsNamedAndTheRunGoesOn() {
        const User user({write("kernel void k(global int* values) { values[0] = 3; }",
                               "buffers.values.shape = 2\nsteps = [{ kernel = 'k', global = 1 }]\n"
                               "picture.buffer = 'valeus'")});
        user.run();
        EVENTUALLY_CONTAINS(user.label("pictureError"), "Did you mean 'values'?");
        EVENTUALLY(canvasOf(user).depiction());
    }
};

WINDOW_SUITE(PicturePaneTest)
#include "picture_pane_test.moc"
