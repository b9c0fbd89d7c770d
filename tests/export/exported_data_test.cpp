#include "data/fills/fills.h"
#include "export/exporting.h"

#include <random>

using namespace kp;

namespace {

constexpr std::string_view types = R"(
typedef enum { SLOW, FAST = 7 } Mode;
typedef struct { uchar on; float3 at; short pair[2]; Mode mode; } body;
typedef struct __attribute__((packed)) { uchar tag; double weight; int2 cell; } Packed;
typedef struct { char class; body inner[2]; union { uchar low; uint all; }; float2 grid[2][3]; } __attribute__((aligned(256))) Nested;
typedef float Row[3];
kernel void touch(global uchar* a) { }
kernel void name(global body* b, global Packed* p, global Nested* n, global Row* r) { }
)";

/// A buffer of each type with this `init`, which no kernel changes.
std::string buffersOf(const std::string& prefix, const Strings& typeNames, const std::string& keys) {
    std::string setup;
    for (const std::string& type : typeNames)
        setup += fmt::format("[buffers.{}_{}]\ntype = '{}'\n{}\n", prefix, type, type, keys);
    return setup;
}

std::string fills(const std::string& type, const Strings& formulas) {
    std::string setup;
    for (const std::string& formula : formulas)
        setup += buffersOf(fmt::format("fill{}", &formula - formulas.data()), {type},
                           fmt::format("shape = ['n', 3, 2]\ninit.fill = '{}'", formula));
    return setup;
}

std::string randomFormula(std::mt19937& random, int depth) {
    const auto pick = [&](std::string_view choices) {
        const Strings all = split(choices, ';');
        return all[random() % all.size()];
    };
    if (depth == 0)
        return pick("i;x;y;z;lane;n;third;2;7;0.5;100000;(x < y);(i == n);!z");
    std::string formula =
        pick("(A + B);(A - B);(A * B);(A / B);(A % B);(x ? A : B);(y && i - 9 > A);(z || i - 9 <= A);-A;"
             "min(A, B);max(A, B);roundup(A, B);abs(A);floor(A / B);ceil(A / B);(A << y);(A >> x)");
    for (const char* operand : {"A", "B"})
        formula = replaced(formula, operand, randomFormula(random, depth - 1));
    return formula;
}

constexpr std::string_view start = "constants = { n = 5, third = '1 / 3', x = 9, big = '18446744073709551615' }\n"
                                   "steps = [{ kernel = 'touch', global = 1 }]\nbuffers.a.shape = 1\n";

} // namespace

class ExportedDataTest : public QObject {
    Q_OBJECT

private slots:
    void startsFromTheSameValues_data() { addLanguageRows(); }
    void startsFromTheSameValues() {
        QFETCH(QString, language);
        const Sandbox sandbox;
        const Strings records{"body", "Packed", "Nested", "Row"};
        std::string setup(start);
        setup += buffersOf("random", {"char", "short3", "int", "long", "half", "float4", "double"},
                           "shape = 300\ninit = { random = [-100.5, 100], seed = 7 }");
        setup += buffersOf("random", records, "shape = 9\ninit.random = [0, 100]");
        setup += buffersOf("narrow", {"half", "float", "double"}, "shape = 300\ninit.random = [1.0003, 1.003]");
        setup += buffersOf("wide", {"ulong"}, "shape = 300\ninit = { random = [0, 'big + 1'], seed = 'big' }");
        setup += buffersOf("wide", {"long"}, "shape = 300\ninit.random = ['-pow(2, 63)', 'pow(2, 62) + 12345']");
        setup += buffersOf("listed", {"half", "float", "double3", "half2", "Row"},
                           "init.values = [0.1, 'nan', '-inf', 6e-8, 65504, -0.0]");
        setup += buffersOf("listed", {"long"}, "init.values = ['-9223372036854775808', 3]");
        setup += buffersOf("listed", {"ulong"}, "init.values = ['big', 3]");
        setup += buffersOf("listed", {"body"}, "init.values = [1, 2, 3, 4, 5, 6, 'FAST']");
        setup += buffersOf("listed", {"Packed"}, "init.values = [1, 2.5, 3, 4, 5, 6.5, 7, 8]");
        setup += buffersOf("listed", {"Nested"},
                           "init.values = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, "
                           "16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28]");
        setup += buffersOf("text", {"char", "ushort"}, "init.text = \"é\\\"\\\\ ?\?/ %s $1\\n\\u00007\\u202e\"");
        setup += buffersOf("lanes", {"float3", "half4", "body", "Nested", "Row"},
                           "shape = 4\ninit.fill = '3 * i + lane + y'");
        setup += buffersOf("edited", {"body"}, "shape = 4\ninit = { fill = 1, edits = { '2.at.y' = 8 } }");
        setup += buffersOf("file", {"float2"}, "init = { file = \"it's \\\"a\\\" table.csv\", edits = { '1.x' = 9 } }");
        setup += fills("int", {"(x - 3) % 2", "floor((x - 3) / 2) + ceil(y / 2) + ceil(i / n)", "(i + 1) / 3 * 3",
                               "roundup(i, 4) + (1 << y) + (-i >> 1)", "!(x > 1) + (y == 1 || z && x < 2) * 100000",
                               "(x > 1) + (y > 1) - -z", "min(x, y, 1) * max(abs(x - 4), n - 3)", "i * 0.1 * 10"});
        setup += fills("long", {"(x ? 100000 : 3) * 100000", "pow(2, 30 + i)", "n > 9 ? 1 / (n - 5) : i"});
        setup += fills("ulong", {"big"});
        setup += fills("float", {"i / n + third", "x > 0 ? 1 / x : 0", "sqrt(i) * sin(pi * y / 7) + exp(-z) % 0.3",
                                 "log(i) + log2(i + 1) + pow(i, -1.5 + 2)"});
        sandbox.write("it's \"a\" table.csv", "x,y\n1,2\n3,4\n");
        sandbox.write("k.cl", types);
        sandbox.write("k.run.toml", setup);
        expectOwnResults(sandbox, "k.cl", "ulp = 0");
        VERIFY_AS_EXPECTED(exportAndRun(sandbox, language));
        // All but the table is code.
        const std::string code = exportedCode(sandbox, language);
        COMPARE_TEXT(code.substr(code.find("_start.bin") - 11, 11), "file_float2");
        QCOMPARE(code.find("_start.bin"), code.rfind("_start.bin"));
    }

    void randomFormulasKeepTheirValues_data() { addLanguageRows(); }
    void randomFormulasKeepTheirValues() {
        QFETCH(QString, language);
        const Scope scope = fillScope({{{"n", Number::whole(5)}, {"third", Number::whole(1) / Number::whole(3)}}});
        std::mt19937 random(1);
        std::string setup(start);
        for (const Type& type : {vectorType(Scalar::Long, 2), vectorType(Scalar::Float, 2)}) {
            Strings formulas;
            while (formulas.size() < 30) {
                const std::string formula = randomFormula(random, 3);
                const auto fill = formulaFill(Layout(type), {5, 3, 2}, compile(formula, scope), {}, {});
                if (refusalOf([&] { fill->read({0, fill->count()}); }) == "no failure")
                    formulas.push_back(formula);
            }
            setup += fills(type.name, formulas);
        }
        const Sandbox sandbox;
        sandbox.write("k.cl", types);
        sandbox.write("k.run.toml", setup);
        expectOwnResults(sandbox, "k.cl", "ulp = 0");
        VERIFY_AS_EXPECTED(exportAndRun(sandbox, language));
        const Strings words = split(exportedCode(sandbox, language), '"');
        QVERIFY(std::ranges::count_if(words, [](auto& word) { return word.ends_with("_start.bin"); }) < 30);
    }

    void aFillBeyond64BitsBecomesAFile() {
        const Sandbox sandbox;
        sandbox.write("k.cl", types);
        sandbox.write("k.run.toml", std::string(start) + fills("int", {"i * 6364136223846793005 % 1000"}));
        VERIFY_CONTAINS(sandbox.kernelpad("export k.cl --to c --out out").said(), "in fill0_int_start.bin");
        expectOwnResults(sandbox, "k.cl", "");
        VERIFY_AS_EXPECTED(exportAndRun(sandbox, "c"));
    }

    void matchesAsKernelpadDoes_data() { addLanguageRows(); }
    void matchesAsKernelpadDoes() {
        QFETCH(QString, language);
        struct Case {
            const char* type;
            const char* got;
            const char* wanted;
            int mismatches;
        };
        const std::vector<Case> cases{
            {"float", "[1e-6, 1, 1, 1000.005, 1]", "values = [0, 1, 1, 1000, 1.00002]", 1},
            {"float", "[3e-5, 1, 1000]", "values = [0, 1, 1000]", 1},
            {"float", "['nan', 'inf', 'inf', 1, 'nan']", "values = ['nan', 'inf', '-inf', 'inf', 1]", 3},
            {"half", "[1.001, 1.002]", "values = [1, 1]", 1},
            {"double", "[1.0000000000001, 1.00000000001]", "values = [1, 1]", 1},
            {"float2", "[1e-6, 1e-6, 1e-3, 1024]", "values = [0, 0, 1e-3, 1024]", 1},
            {"float", "[1.0000002, 1.0000004, -1e-45, 'inf']", "values = [1, 1, 1e-45, 3.4028234e38], ulp = 2", 2},
            {"half2", "[1.002, 1.003]", "values = [1, 1], ulp = 2", 1},
            {"double", "[10.5, 11.5, 0.1]", "values = [10, 10, 0], rtol = 0.1, atol = 0.2", 1},
            {"ulong", "['big', 5]", "values = ['big - 1', 5]", 1},
            {"char", "[-128, 3, 9]", "values = [127, 1, 10], ulp = 2", 1},
            {"int", "[105, 111]", "values = [100, 100], rtol = 0.1", 1},
            {"int", "[2, 3, 4, 0]", "fill = 'i < 3 ? case12(i + 1) - 1 : 7'", 2},
            {"float2", "[2, 1, 3, 4]", "fill = 'case13(i, 1 - lane) + (i == 0) * (1 - 2 * lane)'", 2},
            {"Packed", "[1, 2, 3, 4]", "fill = 'case14(i) + (lane == 1)'", 1},
            {"int", "[2, 3, 5, 1]", "buffer = 'case12', edits = { 3 = 1 }", 1}};
        std::string setup(start);
        for (const Case& each : cases)
            setup +=
                fmt::format("buffers.case{0} = {{ type = '{1}', init.values = {2} }}\nexpect.case{0} = {{ {3} }}\n",
                            &each - cases.data(), each.type, each.got, each.wanted);
        const Sandbox sandbox;
        const Answer own = sandbox.run(types, setup);
        const Answer exported = exportAndRun(sandbox, language);
        QVERIFY2(exported.exitCode == 1 && exported.errors.empty(), exported.errors.c_str());
        for (const Case& each : cases) {
            const std::string name = fmt::format("case{}", &each - cases.data());
            int mismatches = 0;
            for (const std::string& line : split(exported.output, '\n'))
                if ((line.starts_with(name + ":") || line.starts_with(name + ".")) && containsText(line, "mismatches"))
                    mismatches += std::stoi(splitWords(line).back());
            COMPARE_TEXT(name + " " + own.at("/buffers/" + name + "/mismatches"),
                         fmt::format("{} {}", name, each.mismatches));
            COMPARE_TEXT(fmt::format("{} {}", name, mismatches), fmt::format("{} {}", name, each.mismatches));
        }
    }
};

SUITE(ExportedDataTest)
#include "exported_data_test.moc"
