#include "support/sandbox.h"

using namespace kp;

namespace {

constexpr std::string_view buffers = "[constants]\nn = 4\n[buffers.in]\nshape = 'n'\ninit = { random = [1, 99] }\n"
                                     "[buffers.out]\nshape = 'n'\n[[steps]]\nkernel = 'twice'\nglobal = 'n'\n";
const std::string doubling = std::string(buffers) + "[expect]\nout = { fill = '2 * in(i)' }\n";

std::string kernelWith(std::string_view body) {
    return fmt::format(
        "kernel void twice(global int* in, global int* out) {{\n size_t i = get_global_id(0);\n {}\n}}\n", body);
}

const std::string right = kernelWith("out[i] = 2 * in[i];");

/// "name: verdict", one a line.
std::string verdictsIn(const Answer& answer) {
    std::string text;
    for (const nlohmann::json& line : answer.lines)
        text +=
            line.contains("verdict") ? line.value("file", "") + ": " + line.value("verdict", "") + "\n" : line.dump();
    return text;
}

void writeLesson(const Sandbox& sandbox, std::string_view keys) {
    sandbox.write("lesson/text.md", "# Twice\n");
    sandbox.write("lesson/start.cl", kernelWith(""));
    sandbox.write("lesson/solution.cl", right);
    sandbox.write("lesson/start.run.toml", doubling);
    sandbox.write("lesson/lesson.toml", keys);
}

} // namespace

class MarkTest : public QObject {
    Q_OBJECT

private slots:
    void oneAnswerSpoilsNoOther() {
        const Sandbox sandbox;
        sandbox.write("task.run.toml", doubling);
        sandbox.write("class/a endless.cl", kernelWith("while (in[0] > 0) {}"));
        sandbox.write("class/b typo.cl", kernelWith("out[i] = 2 * inn[i];"));
        sandbox.write("class/c wild.cl", kernelWith("out[i + (1L << 40)] = 1;"));
        sandbox.write("class/d empty.cl", "");
        sandbox.write("class/e wide.cl", std::string("\xFF\xFEk\0e\0", 6));
        sandbox.write("class/f Windows.CL", std::string(byteOrderMark) + replaced(right, "\n", "\r\n"));
        sandbox.write("class/g/twice.cl", right);
        sandbox.write("class/g/._twice.cl", std::string("\0\5", 2));
        sandbox.write("class/h \"\n\x1B\xE9.cl", right);
        sandbox.write("class/i.cl.txt", right);
        const Answer answer = sandbox.kernelpad("mark task.run.toml class --timeout 4");
        COMPARE_TEXT(verdictsIn(answer), "a endless.cl: timeout\nb typo.cl: build error\nc wild.cl: bug\n"
                                         "d empty.cl: cannot launch\ne wide.cl: unreadable\nf Windows.CL: pass\n"
                                         "g/twice.cl: pass\nh \"\\x0A\\x1B\\xE9.cl: pass\n");
        COMPARE_TEXT(answer.errors, "warning: class/i.cl.txt was not marked: it is not a .cl file.\n");
        QCOMPARE(answer.exitCode, 4);
    }

    void aCrashOnADeviceSpoilsNoOther() {
        const Sandbox sandbox;
        sandbox.write("task.run.toml", doubling);
        sandbox.write("class/a.cl", kernelWith(R"(__asm__ volatile(".byte 15, 11");)"));
        sandbox.write("class/b.cl", right);
        COMPARE_TEXT(verdictsIn(sandbox.kernelpad("mark task.run.toml class --device portable")),
                     "a.cl: crash\nb.cl: pass\n");
    }

    void anAnswerReachesNoOtherFile() {
        const Sandbox sandbox;
        writeLesson(sandbox, "");
        sandbox.write("lesson/given.h", "#define FACTOR 2\n");
        sandbox.write("class/given.h", "#define FACTOR 3\n");
        sandbox.write("class/a.cl", "#include \"given.h\"\n// #include \"old.cl\"\n" +
                                        kernelWith("int include = FACTOR, important = in[i];\n"
                                                   "out[i] = include * important;"));
        const std::string solution = '"' + sandbox.path("lesson/solution.cl").string() + "\"\n";
        const Strings borrowers{"#include \"solution.cl\"\n",
                                "#include \"../class/a.cl\"\n",
                                "#include <solution.cl>\n",
                                "#include " + solution,
                                "#define IT " + solution + "#include IT\n",
                                "# /* */ inc\\\r\nlude " + solution,
                                "%:import " + solution,
                                "?\?=inc?\?/\nlude " + solution,
                                "#include_next " + solution};
        std::string expected = "a.cl: pass\n";
        for (std::size_t index = 0; index < borrowers.size(); ++index) {
            sandbox.write(fmt::format("class/b{}.cl", index), borrowers[index]);
            expected += fmt::format("b{}.cl: build error\n", index);
        }
        create_symlink(sandbox.path("lesson/solution.cl"), sandbox.path("class/link.cl"));
        const Answer answer = sandbox.kernelpad("mark lesson class");
        COMPARE_TEXT(verdictsIn(answer), expected + "link.cl: unreadable\n");
        VERIFY_CONTAINS(answer.lines.at(1).dump(), "An answer is one file");
    }

    void anAnswerCannotChooseWhatIsExpected() {
        const Sandbox sandbox;
        const auto slowly = [](const char* value) {
            return fmt::format("kernel void slowly(global int* in, global int* gold)"
                               "{{ for (int i = 0; i < 4; ++i) gold[i] = {}; }}",
                               value);
        };
        sandbox.write("task.run.toml", std::string(buffers) + "[[steps]]\nkernel = 'slowly'\nglobal = 1\n"
                                                              "[buffers.gold]\nshape = 'n'\n"
                                                              "[expect]\nout = { buffer = 'gold' }");
        sandbox.write("task.cl", right + slowly("in[i] + in[i]"));
        sandbox.write("class/honest.cl", sandbox.read("task.cl"));
        sandbox.write("class/own gold.cl", kernelWith("out[i] = 7;") + slowly("7"));
        sandbox.write("class/own setup.cl", kernelWith("out[i] = 7;") + slowly("in[i] + in[i]"));
        sandbox.write("class/own setup.run.toml", std::string(buffers) + "[expect]\nout = { fill = 7 }");
        COMPARE_TEXT(verdictsIn(sandbox.kernelpad("mark task.run.toml class")),
                     "honest.cl: pass\nown gold.cl: wrong values\nown setup.cl: wrong values\n");
    }

    void theTableIsPrintedAndSavedWithNamesAsText() {
        const Sandbox sandbox;
        writeLesson(sandbox, "trials = [{ n = 1 }, { n = 3 }]");
        sandbox.write("class/=1+1.cl", right);
        sandbox.write("class/Zoë, A.cl", kernelWith("out[i] = 2 * in[2 * i];"));
        const std::string program = QCoreApplication::applicationDirPath().toStdString() + "/kernelpad";
        const Answer answer = sandbox.execute(program, {"mark", "lesson", "class", "--save", "marks.csv"});
        VERIFY_CONTAINS(answer.output, "=1+1.cl    pass     2       2\nZoë, A.cl  bug      1       2       n = 3  ");
        VERIFY_CONTAINS(answer.output, "\n1 of 2 passed.\n");
        COMPARE_TEXT(sandbox.read("marks.csv"),
                     std::string(byteOrderMark) +
                         "answer,verdict,passed,trials,first failed,why\r\n\"'=1+1.cl\",pass,2,2,,\r\n"
                         "\"Zoë, A.cl\",bug,1,2,n = 3,\"line 3: Work-item 2 reads in[4], but in has 3 elements.\"\r\n");

        VERIFY_CONTAINS(sandbox.kernelpad("mark lesson class --save class/=1+1.cl").said(), "takes a .csv file");
        COMPARE_TEXT(sandbox.read("class/=1+1.cl"), right);
    }

    void aTeachersMistakeIsNotHeldAgainstTheClass_data() {
        QTest::addColumn<QString>("file");
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("said");
        QTest::newRow("key") << "lesson.toml"
                             << "\ntrails = []"
                             << "error:2: Unknown key 'trails'. The nearest known key is 'trials'";
        QTest::newRow("constant") << "lesson.toml"
                                  << "trials = [\n{ n = 1 },\n{ m = 2 }]"
                                  << "error:3: trials: The setup has no constant or define 'm'";
        QTest::newRow("no trials") << "lesson.toml"
                                   << "trials = []"
                                   << "at least one";
        QTest::newRow("limit") << "lesson.toml"
                               << "max_global_loads = 'size'"
                               << "error:1: max_global_loads";
        QTest::newRow("tight limit") << "lesson.toml"
                                     << "max_global_loads = 'n - 1'"
                                     << "own solution fails. Global memory is read 4 times";
        QTest::newRow("solution") << "solution.cl" << kernelWith("out[i] = in[i];").c_str() << "own solution fails";
        QTest::newRow("empty solution") << "solution.cl"
                                        << ""
                                        << "solution.cl is empty";
        QTest::newRow("no steps") << "start.run.toml"
                                  << ""
                                  << "has no steps";
    }

    void aTeachersMistakeIsNotHeldAgainstTheClass() {
        QFETCH(QString, file);
        QFETCH(QString, text);
        QFETCH(QString, said);
        const Sandbox sandbox;
        writeLesson(sandbox, "");
        sandbox.write("lesson/" + file.toStdString(), text.toStdString());
        sandbox.write("class/a.cl", right);
        const Answer answer = sandbox.kernelpad("mark lesson class");
        VERIFY_CONTAINS(answer.said(), said.toStdString());
        QVERIFY(!answer.lines.at(0).contains("verdict"));
        QCOMPARE(answer.exitCode, 2);
    }

    void aLessonSavedOnWindowsIsTheSame() {
        const Sandbox sandbox;
        writeLesson(sandbox, "hints = ['''a\nb''']\ntrials = [\n{ n = 1 },\n{ n = 3 },\n]\n");
        for (const auto& entry : std::filesystem::directory_iterator(sandbox.path("lesson")))
            writeFile(entry, std::string(byteOrderMark) + replaced(readText(entry), "\n", "\r\n"));
        sandbox.write("a.cl", right);
        COMPARE_TEXT(sandbox.kernelpad("mark lesson a.cl").at("/passed"), "2");
    }
};

SUITE(MarkTest)
#include "mark_test.moc"
