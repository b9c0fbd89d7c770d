#include "support/sandbox.h"

#include <numeric>
#include <random>

using namespace kp;

namespace {

/// Writes a random kernel for four groups of eight, and works out its result by doing the same here.
class RandomKernel {
public:
    enum class Bug { None, Overrun, LocalOverrun, MissingBarrier, DivergentBarrier, Unset, SharedOutput };
    static constexpr unsigned bugKinds = 7;

    RandomKernel(unsigned seed, Bug bug) : m_random(seed), m_bug(bug) {
        std::iota(m_values.begin(), m_values.end(), 0);
        const unsigned stages = 2 + below(3);
        const unsigned flawed = below(stages);
        for (unsigned stage = 0; stage < stages; ++stage) {
            m_isFlawed = stage == flawed;
            addLoad();
            addArithmetic();
            addExchange();
        }
        m_isFlawed = true;
        say(has(Bug::SharedOutput) ? "out[i & 15] = v + i;" : "out[i] = v;", has(Bug::SharedOutput));
    }

    std::string text() const { return join(m_lines, "\n") + "\n}"; }
    std::string values() const { return nlohmann::json(m_values).dump(); }
    /// The start of the message that must come.
    std::string finding() const { return fmt::format("error:{}: ", m_flawedLine); }

private:
    static constexpr unsigned items = 32;

    unsigned below(unsigned count) { return m_random() % count; }
    bool has(Bug bug) const { return m_isFlawed && m_bug == bug; }

    void say(const std::string& line, bool isFlaw = false) {
        m_lines.push_back(line);
        if (isFlaw)
            m_flawedLine = m_lines.size();
    }

    void change(const std::function<unsigned(unsigned item)>& next) {
        std::array<unsigned, items> values{};
        for (unsigned item = 0; item < items; ++item)
            values.at(item) = next(item);
        m_values = values;
    }

    void addLoad() {
        const unsigned shift = below(items);
        const std::string index = fmt::format("(i + {}) % 32{}", shift, has(Bug::Overrun) ? " + 1" : "");
        const std::array ways{"in[@]", "*(in + (@))", "AT(in, @)", "(l < 9 ? in : 0)[@]",
                              "((global const One*)in)[@].only"};
        say("v += " + replaced(ways.at(below(ways.size())), "@", index) + ";", has(Bug::Overrun));
        change([&](unsigned item) { return m_values.at(item) + 3 * ((item + shift) % items); });
    }

    void addArithmetic() {
        const unsigned factor = 3 + below(60);
        const std::array ways{"v = l % 2 ? v * @ : v + 1;", "switch (l % 2) { case 1: v *= @; break; default: ++v; }",
                              "{ uint p[2] = {v + 1, v * @}; v = p[l % 2]; }",
                              "{ uint2 p; p.y = v * @; p.x = v + 1; v = l & 1 ? p.y : p.x; }",
                              "for (uint n = 0;; ++n) { if (n < l % 2) continue; v = n ? v * @ : v + 1; break; }"};
        say(replaced(ways.at(below(ways.size())), "@", std::to_string(factor)));
        change([&](unsigned item) { return item % 2 ? m_values.at(item) * factor : m_values.at(item) + 1; });
        if (has(Bug::Unset))
            say("{ uint w; if (i != 21) w = 0; v += w; }", true);
    }

    void addExchange() {
        const unsigned shift = 1 + below(7);
        const unsigned passes = 1 + below(3);
        const std::array barriers{"barrier(CLK_LOCAL_MEM_FENCE);", "meet();", "if (get_group_id(0) < 9) meet();"};
        const std::string barrier = barriers.at(below(barriers.size()));
        say(fmt::format("for (int pass = 0; pass < {}; ++pass) {{", passes));
        say("tile[l] = v;");
        if (has(Bug::DivergentBarrier))
            say("if (i != 13) barrier(CLK_LOCAL_MEM_FENCE);", true);
        else if (!has(Bug::MissingBarrier))
            say(barrier);
        say(fmt::format("v ^= tile[(l + {}) % 8{}] << 1;", shift, has(Bug::LocalOverrun) ? " + 1" : ""),
            has(Bug::LocalOverrun) || has(Bug::MissingBarrier));
        say(barrier + " }");
        for (unsigned pass = 0; pass < passes; ++pass)
            change(
                [&](unsigned item) { return m_values.at(item) ^ m_values.at(item / 8 * 8 + (item + shift) % 8) << 1; });
    }

    std::mt19937 m_random;
    Bug m_bug;
    bool m_isFlawed = false;
    std::size_t m_flawedLine = 0;
    std::array<unsigned, items> m_values{};
    Strings m_lines{"#define AT(p, k) p[k]", "typedef struct { uint only; } One;",
                    "void meet(void) { barrier(CLK_LOCAL_MEM_FENCE); }",
                    "kernel void k(global const uint* in, global uint* out) {",
                    "local uint tile[8]; uint i = get_global_id(0), l = get_local_id(0), v = i;"};
};

} // namespace

class PlantedBugsTest : public QObject {
    Q_OBJECT

private slots:
    /// KERNELPAD_KERNELS says how many.
    void verdictsAndValuesAreTheTruth() {
        const Sandbox sandbox;
        sandbox.write("k.run.toml", "buffers = { in = { shape = 32, init.fill = '3 * i' }, out.shape = 32 }\nsteps = "
                                    "[{ kernel = 'k', global = 32, local = 8 }]");
        const int count = std::max(18, qEnvironmentVariableIntValue("KERNELPAD_KERNELS"));
        for (int seed = 0; seed < count; ++seed) {
            const auto bug = static_cast<RandomKernel::Bug>(
                seed % 3 == 0 ? 0 : 1 + (seed - seed / 3) % (RandomKernel::bugKinds - 1));
            const RandomKernel kernel(seed, bug);
            sandbox.write("k.cl", kernel.text());
            const Answer answer = sandbox.kernelpad("check k.cl");
            const std::string said = answer.said();
            const std::string context = said + kernel.text();
            if (bug == RandomKernel::Bug::None)
                QVERIFY2(said == "ok\n" && answer.values("out") == kernel.values(), context.c_str());
            else
                QVERIFY2(said.starts_with("fault\n") && containsText(said, kernel.finding()) &&
                             said.find("error:") == said.rfind("error:"),
                         context.c_str());
        }
    }
};

SUITE(PlantedBugsTest)
#include "planted_bugs_test.moc"
