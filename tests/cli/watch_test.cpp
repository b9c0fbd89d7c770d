#include "support/sandbox.h"

using namespace kp;

class WatchTest : public QObject {
    Q_OBJECT

    Sandbox m_box;

    Answer watch(const std::string& arguments) {
        m_box.write("k.h", "int twice(int x);\n"
                           "int zero(void) { return 0; }\n"
                           "int twice(int x) {\n"
                           "    return 2 * x + zero();\n"
                           "}\n");
        m_box.write("k.cl", R"(#include "k.h"
#define FOUR(x) twice(twice(x))
kernel void main(global int* out) {
    int i = get_global_id(0), total = 0;
    if (i > 0)
        if (i > 1)
            total = FOUR(i);
        else
            total = 7;
    else
        total = -1;
    #pragma unroll
    for (int j = 0; j < 2; ++j)
        total += j;
    for (int j = 0; j < i; ++j) total += 100;
    switch (i) {
    case 1: total += 1000; break;
    }
    int n = i;
    while (n > 0)
        --n;

    out[i] = total +
        __LINE__;
}
void unused(int x) { x = 1; }
)");
        m_box.write("k.run.toml", "buffers.out.shape = 3\nsteps = [{ kernel = 'main', global = 3 }]");
        return m_box.kernelpad("watch k.cl " + arguments);
    }

private slots:
    void seesValuesAndKeepsResults_data() {
        QTest::addColumn<QString>("arguments");
        QTest::addColumn<QString>("values");
        const auto row = [](const char* name, const char* place, const char* expression, const char* values) {
            QTest::newRow(name) << QString("--line %1 --expression %2").arg(place, expression) << values;
        };
        row("inner if", "6", "i", "[[],[1],[2]]");
        row("under if", "7", "i", "[[],[],[2]]");
        row("under else", "11", "i==0", "[[1],[],[]]");
        row("after a pragma", "13", "total", "[[-1],[7],[8]]");
        row("counter", "13", "j", "[[0,1],[0,1],[0,1]]");
        row("one-line loop", "15", "j", "[[],[0],[0,1]]");
        row("case", "17", "total", "[[],[108],[]]");
        row("while", "21", "n*0.5f", "[[],[0.5],[1.0,0.5]]");
        row("continued line", "24", "(float3)(i,1,2)", "[[[0.0,1.0,2.0]],[[1.0,1.0,2.0]],[[2.0,1.0,2.0]]]");
        row("closing brace", "25", "out[i]+0.25", "[[24.25],[1132.25],[233.25]]");
        row("pure call", "5", "twice(min(i,1))", "[[0],[2],[2]]");
        row("helper in a header", "4 --in k.h", "x", "[[],[],[2,4]]");
        row("no parameters", "2 --in k.h", "get_global_id(0)", "[[],[],[2,2]]");
        row("simulator", "4 --in k.h --device oclgrind", "x", "[[],[],[2,4]]");
    }

    void seesValuesAndKeepsResults() {
        QFETCH(QString, arguments);
        QFETCH(QString, values);
        const Answer answer = watch(arguments.toStdString());
        COMPARE_TEXT(answer.said(), "ok\n");
        COMPARE_TEXT(answer.at("/values"), values.toStdString());
        COMPARE_TEXT(answer.values("out"), "[24,1132,233]");
    }

    void refuses_data() {
        QTest::addColumn<QString>("arguments");
        QTest::addColumn<QString>("said");
        QTest::newRow("increment") << "--line 5 --expression i++"
                                   << "side effect";
        QTest::newRow("assignment") << "--line 5 --expression out[0]=1"
                                    << "side effect";
        QTest::newRow("atomic") << "--line 5 --expression atomic_inc(out)"
                                << "side effect";
        QTest::newRow("pointer") << "--line 5 --expression out"
                                 << "only scalars and vectors";
        QTest::newRow("not yet declared") << "--line 19 --expression n"
                                          << "undeclared identifier 'n'";
        QTest::newRow("half an expression") << "--line 5 --expression i)+(i"
                                            << "whole expression";
        QTest::newRow("blank line") << "--line 22 --expression i"
                                    << "runs nothing";
        QTest::newRow("past the end") << "--line 99 --expression i"
                                      << "no line 99";
        QTest::newRow("never called") << "--line 26 --expression x"
                                      << "can reach line 26";
        QTest::newRow("no such launch") << "--line 5 --expression i --launch 2"
                                        << "no launch 2";
    }

    void refuses() {
        QFETCH(QString, arguments);
        QFETCH(QString, said);
        const Answer answer = watch(arguments.toStdString());
        VERIFY_STATUS(answer, "invalid");
        VERIFY_CONTAINS(answer.said(), said.toStdString());
    }

    void choosesALaunchAndTellsItsSizes() {
        m_box.write("g.cl", "kernel void k(int t) {\n    return;\n}");
        m_box.write(
            "g.run.toml",
            "steps = [{ kernel = 'k', global = [2, 2], local = [2, 1], offset = [0, 5], repeat = 3, counter = 't' }]");
        const Answer answer = m_box.kernelpad("watch g.cl --line 2 --expression t*10+get_global_id(1) --launch 2");
        COMPARE_TEXT(answer.at("/values"), "[[15],[15],[16],[16]]");
        COMPARE_TEXT(answer.at("/global") + answer.at("/local") + answer.at("/launches"), "[2,2][2,1]3");
    }

    void saysWhenItWasCut() {
        m_box.write("c.cl", "kernel void k(int n) {\n    for (int j = 0; j < n; ++j)\n        ;\n}");
        m_box.write("c.run.toml", "steps = [{ kernel = 'k', global = 1, args.n = 10000 }]");
        const Answer answer = m_box.kernelpad("watch c.cl --line 3 --expression j");
        VERIFY_CONTAINS(answer.said(), "the first 4096 of up to 10000 passes");
        COMPARE_TEXT(answer.at("/values/0/4095") + answer.at("/local"), "4095[1]");
    }
};

SUITE(WatchTest)
#include "watch_test.moc"
