#include "base/lists.h"
#include "base/stopwatch.h"
#include "jobs/run/inspect.h"
#include "language/builtins.h"
#include "language/call_tip.h"
#include "support/checks.h"

#include <regex>

using namespace kp;

class IntelligenceTest : public QObject {
    Q_OBJECT

    AnalyserClient m_analyser;

    /// The body is line 3, and a '@' in it marks the point.
    static SourcePoint pointOf(const std::string& body) {
        const std::string start =
            "#include \"k.h\"\nkernel void k(global Body* bodies, float4 speed, int16 wide, real3 way) {\n";
        return pointIn({{"/k/k.cl", start + replaced(body, "@", "") + "\n}"},
                        {{"/k/k.h", "typedef struct { char tag; float3 place; } Body;\n#define SCALE(x) (2 * (x))\n"
                                    "float speedup(float by, int times) { return by; }\ntypedef float3 real3;\n"}},
                        {"/k"}},
                       nullptr, {"", 3, static_cast<int>(body.find('@')) + 1});
    }

    Messages diagnose(const std::string& body, const Target& target = {}) {
        return m_analyser.analyse({pointOf(body).source, target}, {})->diagnostics;
    }
    std::string complete(const std::string& body) {
        return join(namesOf(m_analyser.ask(Complete{pointOf(body)}, {})), " ");
    }
    std::string hover(const std::string& body) {
        const auto symbol = m_analyser.ask(FindSymbol{pointOf(body)}, {});
        return symbol ? fmt::format("{} | {} | {}:{}", symbol->declaration, symbol->description,
                                    symbol->definition.file, symbol->definition.line)
                      : "nothing";
    }
    static std::string fixed(std::string line, const Fix& fix) {
        for (const TextEdit& edit : fix.as<Fix::EditText>()->edits)
            line.replace(edit.start.column - 1, edit.end.column - edit.start.column, edit.text);
        return line;
    }

private slots:
    void diagnosticsHaveRangesAndFixes() {
        const Message typo = diagnose("bodies[0].place = sped.xyz;").at(0);
        QCOMPARE(typo.start.column, 19);
        QCOMPARE(typo.end.column, 23);
        COMPARE_TEXT(fixed("bodies[0].place = sped.xyz;", typo.fixes.at(0)), "bodies[0].place = speed.xyz;");
        const std::string test = "if (speed.x = 1) return;";
        const Message warning = diagnose(test).at(0);
        COMPARE_TEXT(fixed(test, warning.fixes.at(0)), "if ((speed.x = 1)) return;");
        COMPARE_TEXT(fixed(test, warning.fixes.at(1)), "if (speed.x == 1) return;");
    }

    void diagnosticsFollowTheDevice() {
        const Target plain{.extensions = {"cl_khr_byte_addressable_store"}};
        QVERIFY(diagnose("double d = 1.5e-3;").empty());
        VERIFY_CONTAINS(diagnose("double d;", plain).at(0).text, "cl_khr_fp64");
        COMPARE_TEXT(fixed("speed *= 1.5e-3;", diagnose("speed *= 1.5e-3;", plain).at(0).fixes.at(0)),
                     "speed *= 1.5e-3f;");
    }

    void mergesWithoutDuplicates() {
        const Messages clang = diagnose("unknown = 1; if (speed.x = 1) return;");
        const Message own{Severity::Error, "only the driver says this", {"/k/k.cl", 2, 1}};
        const Messages merged = mergeDiagnostics(clang, {{Severity::Error, "worded otherwise", clang.at(1).where},
                                                         {Severity::Error, clang[0].text, {"/k/k.cl", 3, 9}},
                                                         own,
                                                         own});
        QCOMPARE(merged.size(), 3U);
        QVERIFY(merged[0] == own && merged[1] == clang[0]);
        QVERIFY(merged[2].severity == Severity::Error && merged[2].fixes == clang[1].fixes);
    }

    void completes() {
        COMPARE_TEXT(complete("float a = spe@"), "speed speedup");
        COMPARE_TEXT(complete("bodies[0].@"), "place tag");
        COMPARE_TEXT(complete("bodies->t@ = 1;"), "tag");
        COMPARE_TEXT(complete("float a = fmax(1, speed.@"), "x y z w xy xyz xyzw s0 s1 s2 s3 lo hi even odd");
        COMPARE_TEXT(complete("way.x@"), "x xy xyz");
        VERIFY_CONTAINS(complete("int a = wide.s@;"), "se sf");
        COMPARE_TEXT(complete("float a = 1.@"), "");
        COMPARE_TEXT(complete("SCA@"), "SCALE");
        COMPARE_TEXT(complete("barrier(CLK_LO@"), "CLK_LOCAL_MEM_FENCE");
        COMPARE_TEXT(complete("get_global_id(0); int i = get_global_@"),
                     "get_global_id get_global_linear_id get_global_offset get_global_size");
        COMPARE_TEXT(complete("// get_@"), "");
    }

    void describesAndFindsDefinitions() {
        COMPARE_TEXT(hover("way = sp@eed.xyz;"), "float4 speed | 16 bytes, aligned to 16 | /k/k.cl:2");
        COMPARE_TEXT(hover("w@ay = 1;"), "real3 way | float3: 16 bytes, aligned to 16 | /k/k.cl:2");
        COMPARE_TEXT(hover("bodies->pl@ace = 1;"), "float3 place | 16 bytes, aligned to 16, at offset 16 | /k/k.h:1");
        COMPARE_TEXT(hover("@bodies += 1;"), "global Body* bodies | points to 32 bytes, aligned to 16 | /k/k.cl:2");
        COMPARE_TEXT(hover("Bo@dy b;"), "Body | 32 bytes, aligned to 16 | /k/k.h:1");
        COMPARE_TEXT(hover("speed = spee@dup(1, 2);"), "float speedup(float by, int times) |  | /k/k.h:3");
        COMPARE_TEXT(hover("speed = SC@ALE(1);"), "#define SCALE(x) (2 * (x)) |  | /k/k.h:2");
        COMPARE_TEXT(hover("speed = sq@rt(speed);"), "T sqrt(T x) | The square root. | :0");
        VERIFY_CONTAINS(hover("way.xy = speed.l@o;"), "8 bytes");
        COMPARE_TEXT(hover("ret@urn;"), "nothing");
    }

    void givesCallTips() {
        const auto analysis = m_analyser.analyse({pointOf("").source}, {});
        const auto parameterAt = [&](std::string_view before) {
            const auto tip = callTipAt(before, analysis->functions);
            return tip ? tip->signature.substr(tip->parameterStart, tip->parameterEnd - tip->parameterStart) : "none";
        };
        COMPARE_TEXT(parameterAt("a = clamp(min(a, b), /* , ) */ (float2)(1, "), "T low");
        COMPARE_TEXT(parameterAt("a = speedup (v[1], "), "int times");
        COMPARE_TEXT(parameterAt("printf(\"(, \", 1, 2, "), "...");
        COMPARE_TEXT(parameterAt("if (sin(x)"), "none");
    }

    void everyBuiltinIsOneThatClangKnows() {
        const std::regex scalarForms("v(load|store)a_half(_.*)?");
        std::string body;
        for (const Builtin& builtin : builtins())
            if (!std::regex_match(builtin.name, scalarForms)) // Clang lacks them.
                body += fmt::format("{}(0);\n", builtin.name);
        ProgramSource source{{"/k/k.cl"}, {}, {}, {"-cl-std=CL2.0"}};
        // Clang gives up after twenty errors, and most of these calls have wrong arguments.
        const Strings lines = split(body, '\n');
        for (std::size_t first = 0; first < lines.size(); first += 15) {
            source.main.text = "void f(void) {\n";
            for (std::size_t line = first; line < std::min(first + 15, lines.size()); ++line)
                source.main.text += lines[line];
            source.main.text += "}";
            const auto analysis = m_analyser.analyse({source}, {});
            for (const Message& message : analysis->diagnostics)
                QVERIFY2(!containsText(message.text, "undeclared"), message.text.c_str());
        }
        QVERIFY(findBuiltin("convert_uchar4_sat_rte") && !findBuiltin("convert_float_sat"));
    }

    void diagnosesThreeHundredLinesQuickly() {
        std::string text;
        for (int kernel = 0; kernel < 50; ++kernel)
            text += fmt::format("kernel void k{}(global float4* v, local float* t) {{\n  size_t i = get_global_id(0);\n"
                                "  t[get_local_id(0)] = dot(v[i], sin(v[i]));\n  barrier(CLK_LOCAL_MEM_FENCE);\n"
                                "  v[i].xy = clamp(t[0], 0.0f, sqrt(t[1]));\n}}\n",
                                kernel);
        double best = 1e9;
        for (int edit = 0; edit < 10; ++edit) {
            const Stopwatch stopwatch;
            QCOMPARE(m_analyser.analyse({{{"/k/k.cl", text += ' '}}}, {})->kernels.size(), 50U);
            best = std::min(best, stopwatch.milliseconds());
        }
        qInfo("300 lines: %.1f ms", best);
        QVERIFY(best < 300); // Ten times the aim, so that a busy machine does not fail it.
    }
};

SUITE(IntelligenceTest)
#include "intelligence_test.moc"
