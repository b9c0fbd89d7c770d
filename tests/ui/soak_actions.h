#pragma once

#include "window_support/user.h"

#include <QComboBox>
#include <QRegularExpression>

#include <csignal>
#include <random>

namespace kp {

/// A user who acts at random on a kernel whose right result can be told from its text and its setup.
class Soaker {
public:
    enum Ending { Sound, Crashing, Endless, Flooding, EndlessFlood, Broken, Overrunning };

    Soaker(const Sandbox& sandbox, unsigned seed)
        : sandbox(sandbox), user({fileIn(sandbox, "j"), fileIn(sandbox, "k")}), m_random(seed) {}

    static std::string kernel(int value, Ending ending) {
        return fmt::format("kernel void k(volatile global int* v, int n) {{\n"
                           "    v[get_global_id(0)] = {} + n;\n    {}\n}}\n",
                           value, endings.at(ending));
    }

    int below(int count) { return static_cast<int>(m_random() % static_cast<unsigned>(count)); }
    std::string anyKernel(Ending ending) { return kernel(10 + below(10), ending); }

    /// What the first cell may show as current; nothing if this kernel cannot end.
    std::optional<int> rightResult() const {
        CodeEditor& source = *user.window().findChild<EditorTabs*>()->source();
        const QString text = source.text();
        const QRegularExpressionMatch value = QRegularExpression("= (\\d+) \\+ n").match(text);
        if (!value.hasMatch() || text.contains(endings[Endless]) || text.contains(endings[EndlessFlood]) ||
            text.contains(endings[Broken]))
            return std::nullopt;
        return value.captured(1).toInt() + std::stoi(source.document().setup->setup().constants.at(0).value.text);
    }

    void verifyNothingIsStale() const {
        const GridCell cell = user.cell("v result", 0);
        // Play shows the version before until it takes up an edit, and its start shows the starting values.
        const bool isAtStart = cell.text == "0" && user.find<QLabel>("playProgress")->text().startsWith("pass 0");
        const bool isPlaying = user.find<QAction>("Play")->text() == "P&ause";
        if (!cell.dimmed && !cell.text.isEmpty() && !isAtStart && !isPlaying)
            QCOMPARE(cell.text, rightResult() ? QString::number(rightResult().value_or(0)) : "no result");
    }

    /// Lets the window work until `isDone`, for `milliseconds` at most, and watches what it shows.
    bool watch(int milliseconds, const std::function<bool()>& isDone = nullptr) const {
        return QTest::qWaitFor(
            [&] {
                verifyNothingIsStale();
                return QTest::currentTestFailed() || (isDone && isDone());
            },
            milliseconds);
    }

    bool isIdle() const { return !user.find<QAction>("Stop")->isEnabled(); }

    void pasteAndRun(Ending ending) {
        user.paste(qs(anyKernel(ending)));
        user.press("Ctrl+Return");
        watch(below(2) ? 30 : 400, [this] { return isIdle(); });
    }

    /// Whatever came before, a sound kernel must give its result.
    void verifyItStillWorks() {
        user.press("Ctrl+.");
        user.paste(qs(anyKernel(Sound)));
        user.press("Ctrl+Return");
        const QString wanted = QString::number(rightResult().value_or(0));
        QVERIFY2(watch(60000, [&] { return user.column("v result", 1) == wanted; }),
                 qPrintable(user.status() + "\n" + user.log()));
    }

    void save() const {
        user.press("Ctrl+S");
        if (user.label("fileChanged").isEmpty())
            return verifySaved();
        user.answer("Keep Mine");
        save();
    }

    /// Leaves the same tab in front.
    void saveBoth() const {
        for (int tab = 0; tab < 2; ++tab) {
            save();
            user.press("Ctrl+Tab");
        }
    }

    void restart() {
        saveBoth();
        const Path front = user.editor().document().path;
        user.restart();
        QCOMPARE(user.editor().document().path, front);
        QCOMPARE(user.window().findChild<EditorTabs*>()->editors().size(), 2U);
    }

    const Sandbox& sandbox;
    User user;

private:
    static constexpr std::array endings{"",
                                        "*(volatile global int*)8 = 1;",
                                        "while (v[0] != -1) {}",
                                        "for (int i = 0; i < 3000; ++i) printf(\"%100d\\n\", i);",
                                        "while (v[0] != -1) printf(\"%100d\\n\", n);",
                                        "missing(;",
                                        "v[get_global_id(0) + 4] = 1;"};

    static Path fileIn(const Sandbox& sandbox, const std::string& name) {
        sandbox.write("work/" + name + ".run.toml",
                      "constants.n = 0\nbuffers.v.shape = 4\n"
                      "steps = [{ kernel = 'k', global = 4, local = 2, repeat = 2 }]\n"
                      "sweep.n = [0, 1]\nranges.n = [0, 400, 100]\nplay.endless = true\n");
        return sandbox.write("work/" + name + ".cl", kernel(10, Sound));
    }

    void verifySaved() const { COMPARE_TEXT(sandbox.read(user.editor().document().path), user.editor().bytes()); }

    std::mt19937 m_random;
};

struct SoakAction {
    const char* name;
    int weight; ///< How often it is chosen, against the others.
    std::function<void(Soaker&)> perform;
};

/// Every action leaves one of the two files in front, as one of Soaker's kernels, and no dialog or menu open.
inline std::vector<SoakAction> soakActions() {
    const auto keys = [](auto... all) { return [=](Soaker& s) { (s.user.press(all), ...); }; };
    const auto runs = [](Soaker::Ending ending) { return [ending](Soaker& s) { s.pasteAndRun(ending); }; };
    return {
        {"type a digit", 10,
         [](Soaker& s) {
             const auto digit = s.user.editor().text(1).indexOf(" + n") - 1;
             s.user.press("Ctrl+1");
             s.user.editor().setSelection(1, static_cast<int>(digit), 1, static_cast<int>(digit) + 1);
             s.user.type(QString::number(s.below(10)));
         }},
        {"paste a sound kernel", 6, [](Soaker& s) { s.user.paste(qs(s.anyKernel(Soaker::Sound))); }},
        {"set a constant", 6,
         [](Soaker& s) {
             s.user.editor().document().setup->edit(
                 "set n", [&](Setup& setup) { setValue(setup, "n", std::to_string(100 * s.below(5))); });
         }},
        {"undo text", 5, keys("Ctrl+1", "Ctrl+Z")},
        {"redo text", 2, keys("Ctrl+1", "Ctrl+Y")},
        {"undo setup", 3, keys("Ctrl+2", "Ctrl+Z")},
        {"redo setup", 2, keys("Ctrl+2", "Ctrl+Y")},
        {"run", 12, keys("Ctrl+Return")},
        {"stop", 6, keys("Ctrl+.")},
        {"stop and see it end", 2,
         [](Soaker& s) {
             s.user.find<QAction>("Live")->setChecked(false);
             s.user.press("Ctrl+.");
             QVERIFY2(s.watch(60000, [&] { return s.isIdle(); }), qPrintable(s.user.status()));
         }},
        {"step", 2, keys("F10")},
        {"continue", 2, keys("F6")},
        {"play or pause", 3, keys("Ctrl+P")},
        {"play one frame", 1, keys("Shift+F10")},
        {"play from the start", 1, keys("Ctrl+Shift+P")},
        {"show the picture", 2, keys("Ctrl+9")},
        {"show the table", 4, keys("Ctrl+3")},
        {"move the results", 1, keys("Ctrl+B")},
        {"move a slider", 3,
         [](Soaker& s) {
             if (auto* slider = s.user.find<QSlider>("slider n"))
                 slider->setValue(s.below(5));
         }},
        {"toggle Live", 2, keys("Ctrl+L")},
        {"check", 2, keys("F7")},
        {"compare", 1, keys("F9")},
        {"tune", 1, keys("Shift+F9")},
        {"watch", 1,
         [](Soaker& s) {
             s.user.editor().setSelection(1, 6, 1, 22);
             s.user.press("Ctrl+E");
         }},
        {"run a crashing kernel", 3, runs(Soaker::Crashing)},
        {"run an endless kernel", 3, runs(Soaker::Endless)},
        {"run a printf flood", 2, runs(Soaker::Flooding)},
        {"run an endless printf flood", 1, runs(Soaker::EndlessFlood)},
        {"run a broken kernel", 2, runs(Soaker::Broken)},
        {"run an overrunning kernel", 1, runs(Soaker::Overrunning)},
        {"change the device", 3,
         [](Soaker& s) {
             auto* choice = s.user.find<QComboBox>("deviceChoice");
             choice->setCurrentIndex(s.below(choice->count()));
             emit choice->activated(choice->currentIndex());
         }},
        {"kill runners", 3,
         [](Soaker& s) {
             const bool all = s.below(2);
             std::vector<int> killed = User::runners();
             killed.resize(all ? killed.size() : std::min<std::size_t>(1, killed.size()));
             for (const int runner : killed)
                 kill(runner, SIGKILL);
             QVERIFY(
                 s.watch(60000, [&] { return std::ranges::find_first_of(killed, User::runners()) == killed.end(); }));
         }},
        {"open and close a tab", 2, keys("Ctrl+N", "Ctrl+W")},
        {"change the tab", 8, keys("Ctrl+Tab")},
        {"restart", 2, [](Soaker& s) { s.restart(); }},
        {"save", 2, [](Soaker& s) { s.save(); }},
        {"change the file in another editor", 2,
         [](Soaker& s) { s.sandbox.write(s.user.editor().document().path, s.anyKernel(Soaker::Sound)); }},
        {"pause", 3, [](Soaker& s) { s.watch(200); }},
        {"see a right result", 8, [](Soaker& s) { s.verifyItStillWorks(); }},
    };
}

} // namespace kp
