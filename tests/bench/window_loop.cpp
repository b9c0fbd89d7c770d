// window_loop SCENARIO [FILE [HOST COMMAND]]: times the real window. Prints "name milliseconds" lines for run.py.

#include "bench/timed_application.h"
#include "document/qt_text.h"
#include "window_support/user.h"

#include <QRandomGenerator>
#include <QRegularExpression>
#include <QScrollBar>
#include <QSettings>

using namespace kp;

namespace {

using Act = std::function<void()>;

void say(std::string_view name, double milliseconds) {
    fmt::print("{} {}\n", name, milliseconds);
    std::fflush(stdout);
}

/// New to every cache.
int freshNumber() {
    return QRandomGenerator::global()->bounded(1 << 30);
}

QString sourceWith(int number) {
    return QString("kernel void k(global const int* in, global int* out, int add) {\n"
                   "    size_t i = get_global_id(0);\n    out[i] = in[i] + add + %1;\n}\n")
        .arg(number);
}

/// The window's first paint and the example's result, on the clock that run.py read before it started this process.
void measureStart(TimedApplication& application) {
    const auto now = [] {
        return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now().time_since_epoch()).count();
    };
    QApplication::setOrganizationName("kernelpad");
    MainWindow window({});
    application.millisecondsUntil(
        window.findChild<EditorTabs*>()->current()->viewport(), [] { return true; }, [&] { window.show(); });
    say("painted", now());
    application.takeLongestStall();
    const auto* status = window.findChild<QLabel*>("status");
    application.millisecondsUntil(
        nullptr, [&] { return status->text().startsWith("Ran"); }, [] {});
    say("ran", now());
}

class Scenarios {
public:
    Scenarios(TimedApplication& application, const Path& file) : m_application(application), m_user({file}) {
        m_application.takeLongestStall();
    }

    void edit() {
        run();
        for (int round = 0; round < 7; ++round) {
            TimedApplication::pause(round == 0 ? 2000 : 300);
            say("at-once", editAndRun(0));
            TimedApplication::pause(300);
            say("pause", editAndRun(1000));
        }
    }

    void first() {
        TimedApplication::pause(2000 - static_cast<int>(m_sinceOpened.milliseconds()));
        say("first", editAndRun(0));
        m_user.paste("kernel void k(volatile global int* in, global int* out, int add) { while (in[0] == 0) {} }");
        untilStatus("Running", key("Ctrl+Return"));
        TimedApplication::pause(1000);
        untilStatus("Stopped", key("Shift+F5"));
        TimedApplication::pause(500);
        say("after-stop", editAndRun(0));
    }

    void change() {
        const int number = freshNumber();
        m_user.paste(sourceWith(number));
        run();
        TimedApplication::pause(2000);
        for (int round = 1; round <= 9; ++round) {
            m_user.clickRow("add");
            m_user.type(QString::number(round));
            say("scalar", untilResult(number + round + (round - 1), key("Ctrl+Return")));
            TimedApplication::pause(100);
            m_user.clickCell("in input", 0);
            m_user.type(QString::number(round));
            say("cell", untilResult(number + 2 * round, key("Ctrl+Return")));
            m_user.paste(sourceWith(freshNumber()));
            run();
            TimedApplication::pause(100);
            say("undo", untilResult(number + 2 * round, [&] {
                    m_user.press("Ctrl+Z");
                    m_user.press("Ctrl+Return");
                }));
            TimedApplication::pause(100);
        }
    }

    /// To the end of matching. Each run reads the setup's data files anew.
    void rerun() {
        // Or the window would notice the new stamps, and read the files before Run.
        const QSignalBlocker blocker(m_user.window().findChild<FileWatch*>());
        run();
        TimedApplication::pause(1500);
        for (int round = 0; round < 3; ++round) {
            for (const auto& entry : std::filesystem::directory_iterator("."))
                last_write_time(entry.path(), last_write_time(entry.path())); // Changes only its stamp.
            say("run", run());
            TimedApplication::pause(500);
        }
    }

    /// The kernel adds one to a large buffer. Continue fills nothing, so all but the kernel's own time is ours.
    void firstRows() {
        run();
        TimedApplication::pause(1500);
        std::optional<Stopwatch> sinceEnd;
        const BufferTable& table = m_user.window().findChild<TablePane*>()->table();
        const QObject listener;
        QObject::connect(&table, &BufferTable::fetching, &listener, [&] {
            if (!sinceEnd && table.results() == BufferTable::Results::Current)
                sinceEnd.emplace();
        });
        for (int round = 2; round < 9; ++round) {
            sinceEnd.reset();
            const double total = untilResult(round, key("F6"));
            say("rows", sinceEnd.value_or(Stopwatch()).milliseconds());
            m_user.waitUntilIdle();
            const QStringList time = QRegularExpression("in ([0-9.]+) (.?)s").match(m_user.status()).capturedTexts();
            const std::map<QString, double> units{{"", 1e3}, {"m", 1}, {"µ", 1e-3}, {"n", 1e-6}};
            say("whole", total - time.value(1).toDouble() * units.at(time.value(2)));
            TimedApplication::pause(100);
        }
    }

    void scroll() {
        run();
        TimedApplication::pause(1500);
        GridView& grid = m_user.grid();
        m_user.clickCell("out result", 0);
        const auto isFilled = [&] {
            const std::optional<CellPosition> middle = grid.cellAt(grid.viewport()->rect().center() / 2);
            return middle && !m_user.cell("out result", middle->row).text.isEmpty();
        };
        const auto jump = [bar = grid.verticalScrollBar()] { bar->setValue(freshNumber() % bar->maximum()); };
        for (int round = 0; round < 100; ++round)
            say("scroll",
                m_application.millisecondsUntil(grid.viewport(), isFilled, round < 50 ? key("PgDown") : jump));
    }

    void type() {
        QString source;
        for (int function = 0; function < 2500; ++function)
            source += QString("float step%1(float x) {\n    return x * %1 + sin(x);\n}\n\n").arg(function);
        m_user.paste(source + "kernel void k(global int* out) {\n    \n}");
        m_user.press("Up");
        m_user.press("End");
        TimedApplication::pause(3000);
        m_application.takeLongestStall();
        for (const QChar letter : QString("out[0] = step7(out[1]);")) {
            m_user.type(letter);
            TimedApplication::pause(200);
        }
    }

    /// The second use of a tool, when the driver has its builds cached.
    void tool(const char* keys, const QString& word) {
        TimedApplication::pause(1500);
        m_user.editor().findFirst("value", false, true, true, true, true, 3, 0);
        untilStatus(word, key(keys));
        m_user.waitUntilIdle();
        TimedApplication::pause(300);
        say("run", untilStatus(word, key(keys)));
    }

    /// A source that has been checked is prepared for another check at each pause.
    void editAndCheck() {
        untilStatus("no findings", key("F7"));
        for (int round = 0; round < 3; ++round) {
            m_user.paste(sourceWith(freshNumber()));
            TimedApplication::pause(2000);
            say("pause", untilStatus("no findings", key("F7")));
        }
    }

    /// From showing the pane, when the run is over, to the painted picture.
    void plot() {
        run();
        TimedApplication::pause(1500);
        say("run", untilPicture(key("Ctrl+9")));
    }

    /// The kernel stores `add` in its first cell.
    void slider() {
        run();
        m_user.press("Ctrl+9");
        TimedApplication::pause(2000);
        const auto* canvas = m_user.find<PictureCanvas>("picture");
        for (int round = 1; round <= 9; ++round) {
            say("slider", m_application.millisecondsUntil(
                              canvas, [&] { return canvas->depiction()->scales[0].high == round; },
                              [&] { m_user.find<QSlider>("slider add")->setValue(round); }));
            TimedApplication::pause(100);
        }
    }

    /// A picture of 1024 × 1024 cells, one to a pixel.
    void play() {
        m_user.window().resize(2600, 1400);
        m_user.press("Ctrl+B");
        untilPicture(key("Ctrl+P"));
        TimedApplication::pause(2000);
        m_application.takeLongestStall();
        if (const Depiction* shown = m_user.find<PictureCanvas>("picture")->depiction();
            std::min(shown->width, shown->height) != 1024)
            refuse("The picture is {} × {}.", shown->width, shown->height);
        constexpr int frames = 120;
        const Stopwatch stopwatch;
        for (int frame = 0; frame < frames; ++frame)
            untilPicture([] {});
        say("period", stopwatch.milliseconds() / frames);
        untilStatus("Paused", key("Ctrl+P"));
        auto* pane = m_user.window().findChild<PicturePane*>();
        for (int frame = 0; frame < frames; ++frame) {
            TimedApplication::pause(10);
            say("frame", untilPicture([&] { pane->fetchPictures(); }));
        }
    }

    void remote(const QString& command) {
        DeviceList& devices = m_user.window().workbench().devices();
        devices.setHosts({command});
        const auto remoteId = [&] {
            for (const DeviceEntry& device : devicesOf(devices.catalogue()))
                if (device.host.isRemote() && device.platform == devices.chosen()->platform)
                    return device.id;
            return std::string();
        };
        m_application.millisecondsUntil(
            nullptr, [&] { return !remoteId().empty(); }, [] {});
        devices.choose(remoteId());
        rerun();
    }

private:
    Act key(const char* keys) const {
        return [this, keys] { m_user.press(keys); };
    }

    double untilResult(int value, const Act& act) const {
        const auto isShown = [&] { return m_user.column("out result", 1) == QString::number(value); };
        return m_application.millisecondsUntil(m_user.grid().viewport(), isShown, act);
    }

    double untilPicture(const Act& act) const {
        const auto* canvas = m_user.find<PictureCanvas>("picture");
        // The next depiction is made while this one is still held, so their addresses differ.
        const auto isNew = [canvas, old = canvas->depiction()] {
            return canvas->depiction() && canvas->depiction() != old;
        };
        return m_application.millisecondsUntil(canvas, isNew, act);
    }

    double untilStatus(const QString& word, const Act& act) const {
        const QLabel* status = m_user.find<QLabel>("status");
        try {
            return m_application.millisecondsUntil(
                nullptr, [&] { return status->text().contains(word); }, act);
        } catch (const Failure&) {
            refuse("The status stayed at {}.", inQuotes(status->text().toStdString()));
        }
    }

    /// Until the status gives the verdict and the rows are painted, whichever is later.
    double run() const {
        const auto isShown = [&] {
            const GridCell cell = m_user.cell("out result", 0);
            return !cell.text.isEmpty() && !cell.dimmed;
        };
        const Stopwatch stopwatch;
        const double painted = m_application.millisecondsUntil(m_user.grid().viewport(), isShown, key("Ctrl+Return"));
        if (m_user.status().startsWith("Ran"))
            return painted;
        untilStatus("Ran", [] {});
        return stopwatch.milliseconds();
    }

    double editAndRun(int pause) const {
        const int number = freshNumber();
        m_user.paste(sourceWith(number));
        if (pause > 0)
            TimedApplication::pause(pause);
        return untilResult(number, key("Ctrl+Return"));
    }

    TimedApplication& m_application;
    Stopwatch m_sinceOpened;
    User m_user;
};

void measure(TimedApplication& application, const QStringList& arguments) {
    if (arguments.value(1) == "start")
        return measureStart(application);
    Scenarios scenarios(application, arguments.value(2).toStdString());
    const std::map<QString, Act> named{{"edit", [&] { scenarios.edit(); }},
                                       {"first", [&] { scenarios.first(); }},
                                       {"change", [&] { scenarios.change(); }},
                                       {"rerun", [&] { scenarios.rerun(); }},
                                       {"first-rows", [&] { scenarios.firstRows(); }},
                                       {"scroll", [&] { scenarios.scroll(); }},
                                       {"type", [&] { scenarios.type(); }},
                                       {"plot", [&] { scenarios.plot(); }},
                                       {"slider", [&] { scenarios.slider(); }},
                                       {"play", [&] { scenarios.play(); }},
                                       {"check", [&] { scenarios.tool("F7", "no findings"); }},
                                       {"edit-check", [&] { scenarios.editAndCheck(); }},
                                       {"watch", [&] { scenarios.tool("Ctrl+E", "Ran"); }},
                                       {"compare", [&] { scenarios.tool("F9", "Compared"); }},
                                       {"remote", [&] { scenarios.remote(arguments.value(3)); }}};
    named.at(arguments.value(1))();
    say("stall", application.takeLongestStall());
}

} // namespace

int main(int argc, char** argv) {
    TimedApplication application(argc, argv);
    try {
        measure(application, QApplication::arguments());
    } catch (const std::exception& error) {
        std::fputs(error.what(), stderr);
        return 1;
    }
}
