#include "base/process.h"
#include "support/sandbox.h"

using namespace kp;

class CheckTest : public QObject {
    Q_OBJECT

    Sandbox m_box;

    /// The body starts on line 3, and runs as two groups of four.
    Answer check(const QString& body, const std::string& options = {}) {
        m_box.write("k.h", "typedef struct { int a; char b; float3 c; } S;\n"
                           "inline int at(global const int* p, int i) { return p[i]; }\n"
                           "constant int table[2] = {1, 2};\n");
        m_box.write("k.cl", "#include \"k.h\"\nkernel void k(global const int* in, global int* out, local int* tile) {"
                            " int i = get_global_id(0), l = get_local_id(0);\n" +
                                body.toStdString() + "\n}");
        m_box.write("k.run.toml",
                    "buffers.in = { shape = 8, init.fill = 'i' }\nbuffers.out = { shape = 8, init.fill = 0 }\n"
                    "steps = [{ kernel = 'k', global = 8, local = 4, args.tile = 4 }]");
        return m_box.kernelpad("check k.cl " + options);
    }

private slots:
    void findsOneBug_data() {
        QTest::addColumn<QString>("body");
        QTest::addColumn<QString>("said");
        const auto row = [](const char* name, const char* body, const char* said) {
            QTest::newRow(name) << body << said;
        };
        row("past the end", "out[i] = in[i + 2];", "error:3: Work-item 6 reads in[8], but in has 8 elements. (2 times");
        row("before the start", "out[i] = 0;\nif (!i) out[i - 1] = 0;", "error:4: Work-item 0 writes out[-1]");
        row("wide", "out[i] = vload2(0, in + i).x;", "Work-item 7 reads in[8]");
        row("header", "out[i] = at(in, i + 1);", "error:2: Work-item 7 reads in[8]");
        row("constant", "out[i] = table[i / 3];", "reads table[2], but table has 2 elements");
        row("local argument", "tile[l + 1] = out[i] = 1;", "Work-item 3 writes tile[4], but tile has 4 elements");
        row("local array", "local int t[2][2]; t[l][0] = out[i] = 1;", "writes t[2][0], but t has 2 × 2 elements");
        row("row", "int t[2][3] = {0}; out[i] = t[0][l];", "Work-item 3 reads at index 3 of a row");
        row("private", "int p[3] = {1, 2, 3}; out[i] = p[l];", "Work-item 3 reads p[3], but p has 3 elements");
        row("wrapped index", "int p[4] = {0}; out[i] = p[l - 1u];", "reads p[4294967295], but p has 4 elements");
        row("null", "global int* p = 0; out[i] = *p;", "NULL");
        row("local race", "tile[l] = i;\nout[i] = tile[3 - l];",
            "error:4: Data race: work-item 0 reads tile[3] on line 4, and work-item 3 writes it on line 3");
        row("groups", "out[l] = i; out[i | 4] = 1;", "different groups");
        row("wrong fence", "out[i] = i;\nbarrier(CLK_LOCAL_MEM_FENCE);\ntile[l] = out[i ^ 1];", "CLK_GLOBAL_MEM_FENCE");
        row("skipped barrier", "out[i] = 1;\nif (l < 3) barrier(CLK_LOCAL_MEM_FENCE);",
            "error:4: Only 3 of the 4 work-items of group 0");
        row("two barriers", "out[i] = 1;\nif (l) barrier(CLK_LOCAL_MEM_FENCE);\nelse barrier(CLK_LOCAL_MEM_FENCE);",
            "different one, on line 5");
        row("variable", "int sum;\nsum += i;\nout[i] = sum;", "error:4: Work-item 0 reads sum, which is uninitialised");
        row("local value", "out[i] = tile[l];", "reads tile[0], which is uninitialised");
        row("lane", "int4 v; v.x = 1; out[i] = v.y;", "reads v, which is uninitialised");
        row("copied field", "S s, t; s.b = 1; t = s; out[i] = t.a;", "reads t, which is uninitialised");
        row("one local cell", "tile[0] = i; out[i] = 1;", "work-item 0 writes tile[0] on line 3, and work-item 1");
        row("reader first", "out[i] = i ? out[0] : 0;", "Data race: work-item 1 reads out[0]");
        row("atomic beside plain", "if (l) atomic_inc(out); else out[i + 1] = out[0];", "atomically changes it");
        row("copy not waited for",
            "event_t e = async_work_group_copy(tile, in, 4, 0);\nout[i] = tile[l];\nwait_group_events(1, &e);",
            "No wait_group_events");
        row("in a macro", "#define AT(p, k) (p)[(k) + 1]\nout[i] = AT(in, i);", "error:4: Work-item 7 reads in[8]");
        row("barrier in a loop", "out[i] = 1; for (int n = 0; n < l; ++n)\nbarrier(CLK_LOCAL_MEM_FENCE);",
            "error:4: Only 3 of the 4");
        row("early return", "out[i] = 1; if (i > 5) return;\nbarrier(CLK_LOCAL_MEM_FENCE);",
            "Only 2 of the 4 work-items of group 1");
        row("unset between barriers",
            "if (l) tile[l] = 1; barrier(CLK_LOCAL_MEM_FENCE);\nout[i] = tile[0]; barrier(CLK_LOCAL_MEM_FENCE);",
            "error:4: Work-item 0 reads tile[0], which is uninitialised");
        row("lane between barriers",
            "local int2 v; if (!l) v = 0; barrier(CLK_LOCAL_MEM_FENCE);\nout[i] = v.x; if (!l) v.x++; "
            "barrier(CLK_LOCAL_MEM_FENCE);",
            "Data race");
        row("misaligned", "out[i] = *(global const int*)((global const char*)in + 1);", "misaligned");
    }

    void findsOneBug() {
        QFETCH(QString, body);
        QFETCH(QString, said);
        const Answer answer = check(body);
        VERIFY_STATUS(answer, "fault");
        VERIFY_CONTAINS(answer.said(), said.toStdString());
        QVERIFY2(answer.lines.back()["messages"].size() == 1, answer.said().c_str());
    }

    void raisesNoFalseAlarm_data() {
        QTest::addColumn<QString>("body");
        QTest::newRow("atomics") << "atomic_inc(out); atomic_max(out + 1, i);";
        QTest::newRow("float add") << "volatile global int* p = out; int old; do old = *p; while (atomic_cmpxchg(p, "
                                      "old, as_int(as_float(old) + 1)) != old);";
        QTest::newRow("failed exchange") << "atomic_cmpxchg(out, 5, i); tile[l] = out[0];";
        QTest::newRow("one flag") << "out[0] = out[7] * 0 + 1;";
        QTest::newRow("bytes of one word") << "((global char*)out)[i * 4 + in[0]] = 1; ((local char*)tile)[l] = l;";
        QTest::newRow("lanes of one vector") << "local int2 v; if (l == 0) v.x = 1; if (l == 1) v.y = 2; out[i] = 1;";
        QTest::newRow("lane by lane") << "float4 v; v.x = 1; v.yz = (float2)(2); out[i] = v.x + v.z + length(v.xyz);";
        QTest::newRow("padding") << "S s, t; s.a = 1; s.c = 2; t = s; out[i] = t.a + t.c.z;";
        QTest::newRow("results by pointer") << "float c; sincos(1.0f, &c); int p[4] = {0}; out[i] = c + p[l];";
        QTest::newRow("printf") << R"(printf("%s %d\n", "at", out[i] = i);)";
        QTest::newRow("group copy")
            << "event_t e = async_work_group_copy(tile, in, 4, 0); wait_group_events(1, &e); out[i] = tile[3 - l];";
    }

    void raisesNoFalseAlarm() {
        QFETCH(QString, body);
        COMPARE_TEXT(check(body).said(), "ok\n");
    }

    void warnsOfUndefinedArithmetic_data() {
        QTest::addColumn<QString>("body");
        QTest::addColumn<QString>("said");
        QTest::newRow("division") << "out[i] = 8 / in[i];"
                                  << "warning:3: Work-item 0 divides an integer by zero";
        QTest::newRow("overflow") << "out[i] = INT_MAX - 6 + in[i];"
                                  << "warning:3: Work-item 7 overflows in int + int";
        QTest::newRow("conversion") << "out[i] = 1e9f * in[i];"
                                    << "warning:3: Work-item 3 converts a value";
        QTest::newRow("mul24") << "out[i] = mul24(in[i] << 22, 1);"
                               << "warning:3: Work-item 2 gives mul24";
        QTest::newRow("NaN") << "float f = sqrt(4.0f - in[i]);\nout[i] = isnan(f * 2);"
                             << "note:3: Work-item 5 makes the first NaN";
    }

    void warnsOfUndefinedArithmetic() {
        QFETCH(QString, body);
        QFETCH(QString, said);
        const Answer answer = check(body);
        VERIFY_CONTAINS(answer.said(), "ok\n" + said.toStdString());
        QCOMPARE(answer.lines.back()["messages"].size(), 1U);
    }

    void notesRelianceOnZeros() {
        m_box.write("z.cl", "kernel void k(global int* sum) { atomic_inc(sum + 1); }");
        m_box.write("z.run.toml", "buffers.sum.shape = 2\nsteps = [{ kernel = 'k', global = 4 }]");
        VERIFY_CONTAINS(m_box.kernelpad("check z.cl").said(), "ok\nnote:1: sum[1] is read before anything wrote it");
    }

    void listsWhatItCannotProbe() {
        const Answer answer = check("out[i] = 1;\n__asm__ volatile(\"nop\");");
        COMPARE_TEXT(answer.at("/unchecked/0/line"), "4");
        VERIFY_CONTAINS(answer.said(), "warning:4: Not checked: inline assembly.");
    }

    void givesTheValuesOfARun() {
        const char* body = "uint v = i; switch (get_global_id(0) % 4) { case 0: v += 9; break; case 1: v *= 7; break; "
                           "case 2: v = 1; break;"
                           "case 3: for (int n = 0; n < 64; ++n) v = (v ^ v >> 3) * 5 % 65519; } out[i] = v;";
        const std::string checked = check(body).values("out");
        COMPARE_TEXT(checked, m_box.kernelpad("run k.cl").values("out"));
    }

    void printsOnceThoughItRunsAgain() {
        const Answer answer = check("out[0] = i; if (!i) printf(\"once\");");
        VERIFY_CONTAINS(answer.said(), "Data race");
        VERIFY_CONTAINS(answer.lines.back()["printf"].dump(), "once");
        QVERIFY(!containsText(answer.lines.back()["printf"].dump(), "onceonce"));
    }

    void theVerdictIsTheSameOnAnotherDevice() {
        const char* body = "tile[l] = in[i + 1];\nout[i / 2] = tile[3 - l] + i;";
        const std::string said = check(body, "--device portable").said();
        VERIFY_CONTAINS(said, "Data race");
        COMPARE_TEXT(check(body, "--device oclgrind").said(), said);
    }

    void aRaceNamesItsOtherLine() {
        COMPARE_TEXT(check("tile[l] = i;\nout[i] = tile[3 - l];").at("/messages/0/related/line"), "3");
    }

    void notesWhatNothingWrote() {
        COMPARE_TEXT(check("if (l) out[i] = 1;").said(),
                     "ok\nnote:0: Nothing wrote 2 of 8 elements of out. The first is out[0].\n");
    }

    void aQuickCheckSaysItWasPartial() {
        m_box.write("big.cl", "kernel void k(global int* v) { v[get_global_id(0) + 1] = 1; }");
        m_box.write("big.run.toml",
                    "buffers.v.shape = 16777216\nsteps = [{ kernel = 'k', global = 16777216, local = 64 }]");
        const Answer answer = m_box.kernelpad("check big.cl --quick");
        VERIFY_CONTAINS(answer.said(), "Work-item 16777215 writes v[16777216]");
        VERIFY_CONTAINS(answer.said(), "partial");
    }

    void keepsItsFindingsAfterATimeout() {
        const Answer answer = check("out[i] = in[8];\nwhile (((volatile global const int*)in)[1]) {}", "--timeout 6");
        VERIFY_STATUS(answer, "timeout");
        VERIFY_CONTAINS(answer.said(), "Work-item 0 reads in[8]");
    }

    void formsGroupsWhenTheSetupLeavesThemOpen() {
        m_box.write("o.cl", "kernel void k(int n) { if (get_local_id(0) < n) barrier(CLK_LOCAL_MEM_FENCE); }");
        m_box.write("o.run.toml", "steps = [{ kernel = 'k', global = 100, args.n = 1 }]");
        VERIFY_CONTAINS(m_box.kernelpad("check o.cl").said(), "Only 1 of the 50 work-items");
    }

    void findsOneBadIndexAmongMillions() {
        m_box.write("m.cl", "kernel void k(global int* v) { int i = get_global_id(0); v[i == 3000001 ? -1 : i] = i; }");
        m_box.write("m.run.toml", "buffers.v.shape = 4194304\nsteps = [{ kernel = 'k', global = [4194304] }]");
        VERIFY_CONTAINS(m_box.kernelpad("check m.cl").said(),
                        "fault\nnote:0: Nothing wrote 1 of 4194304 elements of v. The first is v[3000001].\nerror:1: "
                        "Work-item 3000001 writes v[-1]");
    }

    void examplesAreClean() {
        for (const auto& entry : std::filesystem::recursive_directory_iterator(KERNELPAD_SOURCE_DIR "/kernels")) {
            const Path folder = entry.path().parent_path();
            if (entry.path().extension() != ".cl" || folder.parent_path().filename() == "lessons")
                continue;
            const Answer answer = m_box.execute(programFolder() / "kernelpad", {"check", entry.path()});
            COMPARE_TEXT(answer.errors, "");
            VERIFY_CONTAINS(answer.output, "no findings");
        }
    }

    void anOverrunOffersACheck() {
        for (const char* index : {"9", "1L << 40"}) {
            m_box.write("w.cl", fmt::format("kernel void k(global int* v) {{ v[{}] = 1; }}", index));
            m_box.write("w.run.toml", "buffers.v.shape = 8\nsteps = [{ kernel = 'k', global = 1 }]");
            VERIFY_CONTAINS(
                m_box.execute(programFolder() / "kernelpad", {"run", "w.cl", "--device", "portable"}).errors,
                "kernelpad check");
        }
    }
};

SUITE(CheckTest)
#include "check_test.moc"
