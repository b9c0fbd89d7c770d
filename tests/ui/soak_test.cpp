#include "base/process.h"
#include "soak_actions.h"
#include "support/processes.h"

#include <QDir>

#include <malloc.h>

// KERNELPAD_SOAK_SEED and KERNELPAD_SOAK_ACTIONS choose the run. The seed fixes the actions, but not their timing.

using namespace kp;

namespace {

std::uint64_t setting(const char* name, std::uint64_t usual) {
    return parseCount(environment(name)).value_or(usual);
}

/// Ends the test, naming the action, if one never returns.
class HangGuard {
public:
    void begin(const char* action) {
        m_action = action;
        m_seconds = 0;
    }

private:
    std::atomic<const char*> m_action = "starting";
    std::atomic<int> m_seconds = 0;
    std::jthread m_thread{[this](const std::stop_token& stop) {
        for (; !stop.stop_requested(); std::this_thread::sleep_for(std::chrono::seconds(1)))
            if (++m_seconds > 120)
                qFatal("The window hangs in: %s", m_action.load());
    }};
};

/// What the window's process holds.
struct Holdings {
    std::uint64_t heap = mallinfo2().uordblks + mallinfo2().hblkhd;
    qsizetype descriptors = QDir("/proc/self/fd").entryList(QDir::AllEntries | QDir::System).size();
    qsizetype threads = QDir("/proc/self/task").entryList().size();
    qsizetype widgets = QApplication::allWidgets().size();
    std::size_t runners = User::runners().size();
};

Holdings holdingsAtRest(Soaker& soaker, std::uint64_t done) {
    soaker.verifyItStillWorks();
    soaker.user.waitUntilIdle();
    soaker.watch(300);
    const Holdings now;
    qInfo("%s", fmt::format("after {}: heap {}, {} descriptors, {} threads, {} widgets, {} runners", done,
                            humanBytes(now.heap), now.descriptors, now.threads, now.widgets, now.runners)
                    .c_str());
    return now;
}

} // namespace

class SoakTest : public QObject {
    Q_OBJECT

public:
    /// Qt Test would end a long soak after five minutes.
    static void initMain() { qputenv("QTEST_FUNCTION_TIMEOUT", "2000000000"); }

private slots:
    void survivesRandomActions() {
        const std::uint64_t count = setting("KERNELPAD_SOAK_ACTIONS", 150);
        const Sandbox sandbox;
        const Path temporary = sandbox.path("tmp");
        create_directory(temporary);
        qputenv("TMPDIR", temporary.c_str());
        qputenv("XDG_RUNTIME_DIR", sandbox.path().parent_path().c_str()); // Or Qt makes one in TMPDIR.
        const std::vector<SoakAction> actions = soakActions();
        std::vector<const SoakAction*> lots;
        for (const SoakAction& action : actions)
            lots.insert(lots.end(), static_cast<std::size_t>(action.weight), &action);

        HangGuard guard;
        auto soaker = std::make_unique<Soaker>(sandbox, setting("KERNELPAD_SOAK_SEED", 1));
        Strings history;
        std::vector<Holdings> holdings;
        for (std::uint64_t done = 1; done <= count; ++done) {
            const SoakAction& action = *lots[soaker->below(static_cast<int>(lots.size()))];
            history.erase(history.begin(), history.begin() + (history.size() == 20));
            history.emplace_back(action.name);
            guard.begin(action.name);
            action.perform(*soaker);
            soaker->watch(soaker->below(2) ? 1 : soaker->below(60));
            if (done % std::max<std::uint64_t>(1, count / 5) == 0)
                holdings.push_back(holdingsAtRest(*soaker, done));
            if (QTest::currentTestFailed())
                QFAIL(fmt::format("At action {}, the last of: {}\n{}{}", done, join(history, ", "),
                                  soaker->user.editor().bytes(), soaker->user.status().toStdString())
                          .c_str());
        }

        // The margins allow for panes and devices that are first used late, and for the text's undo history.
        const Holdings& warm = holdings.front();
        const Holdings& last = holdings.back();
        QVERIFY(last.heap < warm.heap + (16 << 20));
        QVERIFY(last.descriptors <= warm.descriptors + 16 && last.threads <= warm.threads + 16);
        QVERIFY(last.widgets <= warm.widgets + 32 && last.runners <= warm.runners + 4);

        guard.begin("closing in the middle of an endless kernel");
        soaker->pasteAndRun(Soaker::EndlessFlood);
        soaker->saveBoth();
        QVERIFY(soaker->user.window().close());
        EVENTUALLY_EQUAL(qs(listing(DraftStore::folder())), "");
        soaker.reset();
        EVENTUALLY_EQUAL(qs(join(processesUsing(temporary), " ")), "");
        EVENTUALLY_EQUAL(qs(listing(temporary)), "");
        COMPARE_TEXT(listing(sandbox.path("work")), "j.cl j.run.toml k.cl k.run.toml");
    }
};

WINDOW_SUITE(SoakTest)
#include "soak_test.moc"
