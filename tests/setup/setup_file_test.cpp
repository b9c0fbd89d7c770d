#include "base/lists.h"
#include "setup/file/setup_file.h"
#include "setup/file/toml_tree.h"
#include "setup/project.h"
#include "support/checks.h"
#include "support/property.h"

using namespace kp;

namespace {

const std::string typed = R"(# Größe: the top comment
format = 1
options = '-w'   # quiet

[constants]
n = 1_024 # elements
half = "n / 2"

# the input
[buffers.a]
shape = [ "n" ]
init = { seed = 7, random = [0, 1.0] }

[buffers.m]
init.values = [
    [1, 2], # first row
    [3, 4],
]

# first step
[[steps]]
kernel = "one"
global = "n"
args.x = "a" # é

# second step
[[steps]]
repeat = 3

[[steps.steps]]
kernel = "two"   # inner
global = 0x10

[expect]
a = { fill = 1, ulp = 2 }
)";

const std::string compact =
    "buffers = { a.shape = 4, m = { shape = 2 } }\r\nsteps = [\r\n  { kernel = 'one', global = 4 }, # first\r\n"
    "  { kernel = 'two', global = 2, args = [1, 'a'] }, # second\r\n]\r\nconstants.n = 1";

std::string edited(const std::string& text, const std::function<void(Setup&)>& change) {
    Setup setup = parseSetup(text, {});
    change(setup);
    return setupText(setup, text);
}

void changeAtRandom(Setup& setup) {
    const std::string name = *rc::gen::element<std::string>("a", "m", "n", "fresh");
    const std::string term = *rc::gen::element<std::string>("5", "n + 1", "2.50", "-1e3", "007", "1.", "say \"é\"\\\n");
    const std::vector<Step*> steps = allSteps(setup);
    Step* step = steps.empty() ? &setup.steps.emplace_back() : *rc::gen::elementOf(steps);
    Buffer* buffer =
        findNamed(setup.buffers, name) ? findNamed(setup.buffers, name) : &setup.buffers.emplace_back(Buffer{name});
    switch (*rc::gen::resize(100, rc::gen::inRange(0, 14))) {
    case 0: put(setup.constants, name, term); break;
    case 1: eraseNamed(setup.constants, name); break;
    case 2: put(setup.defines, name, term); break;
    case 3: buffer->shape = {{term, "2"}}; break;
    case 4: buffer->init = {Data::Kind::Fill, {term}}; break;
    case 5: buffer->init.edits[{3, *rc::gen::element<std::string>("", "pos.x")}] = term; break;
    case 6: eraseNamed(setup.buffers, name); break;
    case 7: std::ranges::reverse(setup.steps); break;
    case 8: setup.steps.push_back({Launch{"three", {{term}}}}); break;
    case 9: *step = {.body = Step::Loop{*step}, .repeat = {term}}; break;
    case 10: step->enabled = !step->enabled; break;
    case 11: setup.steps.erase(setup.steps.begin()); break;
    case 12: setup.options = {term}; break;
    default: setup.expect = {{name, {Data::Kind::Values, {term, "1"}}}};
    }
}

} // namespace

class SetupFileTest : public QObject {
    Q_OBJECT

private slots:
    void anUnchangedSetupKeepsEveryByte() {
        for (const std::string& text : {typed, compact, "\xEF\xBB\xBF" + compact, std::string("# only this")})
            COMPARE_TEXT(edited(text, [](Setup&) {}), text);
    }

    void theKeysOfAFileAreSaved() {
        const FileChoices chosen{DecimalMark::Comma, HeadingRow::Absent, "weights", true};
        const std::string text = edited(typed, [&](Setup& setup) {
            setup.buffers[0].init = {.kind = Data::Kind::File, .text = "a.npz", .file = chosen};
        });
        QVERIFY(parseSetup(text, "k.run.toml").buffers[0].init.file == chosen);
    }

    void aChangeTouchesOnlyItsValue() {
        COMPARE_TEXT(edited(typed, [](Setup& setup) { put(setup.constants, "n", "64"); }),
                     replaced(typed, "1_024", "64"));
        COMPARE_TEXT(edited(typed, [](Setup& setup) { setup.buffers[1].init.terms[2] = "9.5"; }),
                     replaced(typed, "[3, 4]", "[9.5, 4]"));
        COMPARE_TEXT(edited(typed,
                            [](Setup& setup) {
                                setup.buffers[0].init.edits[{5, ""}] = "2";
                            }),
                     replaced(typed, "1.0] }", "1.0], edits = { 5 = 2 } }"));
        COMPARE_TEXT(edited(typed, [](Setup& setup) { setup.steps[0].launch()->local = {{"8"}}; }),
                     replaced(typed, "# é\n", "# é\nlocal = 8\n"));
    }

    void commentsFollowTheirSteps() {
        const auto reverse = [](Setup& setup) { std::ranges::reverse(setup.steps); };
        VERIFY_CONTAINS(edited(typed, reverse), "global = 0x10\n\n# first step\n[[steps]]\nkernel = \"one\"");
        VERIFY_CONTAINS(edited(compact, reverse), "args = [1, 'a'] }, # second\r\n");
    }

    void aNewSetupIsTidy() {
        const Setup setup{.constants = {{"n", {"4"}}},
                          .buffers = {{.name = "v", .shape = {{"n"}}}},
                          .steps = {Step{Launch{"k", {{"n", "2"}}}}}};
        COMPARE_TEXT(
            setupText(setup),
            "[constants]\nn = 4\n\n[buffers.v]\nshape = \"n\"\n\n[[steps]]\nkernel = \"k\"\nglobal = [\"n\", 2]\n");
    }

    void anyEditsReadBackWithoutRewriting() {
        QVERIFY(holdsAlways(
            [] {
                const std::string text = *rc::gen::element(typed, compact, std::string());
                Setup setup = parseSetup(text, {});
                const TomlTree before = treeOf(setup);
                for (int count = *rc::gen::inRange(1, 8); count > 0; --count)
                    changeAtRandom(setup);
                const std::string patched = patchToml(text, before, treeOf(setup));
                RC_LOG(patched);
                RC_ASSERT(treeOf(parseSetup(patched, {})) == treeOf(setup));
            },
            1000));
    }

    void mistakesAreNamed() {
        VERIFY_REFUSED(parseSetup("format = 2\nnew = 1", {}), "format 2");
        VERIFY_REFUSED(parseSetup("buffers.a.shpe = 1", {}), "'shape'");
        VERIFY_REFUSED(parseSetup("buffers.a.init = { fill = 1, values = [1] }", {}), "choose one");
        VERIFY_REFUSED(parseSetup("buffers.a.flags = ['READONLY']", {}), "READ_ONLY");
        VERIFY_REFUSED(parseSetup("[steps]\nkernel = 'k'", {}), "[[steps]]");
        VERIFY_REFUSED(parseSetup("source = \u201Ck.cl\u201D", {}), "straight quotes");
        VERIFY_REFUSED(parseSetup("expect.a.ulp = 1", {}), "what is expected");
    }
};

SUITE(SetupFileTest)
#include "setup_file_test.moc"
