#include "base/lists.h"
#include "setup/file/buffer_reader.h"
#include "setup/file/setup_file.h"

namespace kp {
namespace {

constexpr std::int64_t newestFormat = 1;
constexpr int maxStepDepth = 16;
constexpr int maxSteps = 10000;

class SetupReader : TomlReader {
public:
    SetupReader(std::string_view text, const Path& path) : TomlReader(text, path) {}

    Setup read() {
        if (const toml::node* format = root().get("format"))
            checkFormat(*format);
        Setup setup;
        readKeys(root(),
                 {{"format", [](Node) {}},
                  {"source", [&](Node n) { setup.source = string(n); }},
                  {"options",
                   [&](Node n) {
                       setup.options = {string(n), originOf(n)};
                   }},
                  {"include", [&](Node n) { setup.include = strings(n); }},
                  {"constants", [&](Node n) { setup.constants = settings(n, false); }},
                  {"defines", [&](Node n) { setup.defines = settings(n, true); }},
                  {"buffers",
                   [&](Node n) {
                       eachNamed(n, [&](auto name, Node b) { setup.buffers.push_back(readBuffer(*this, name, b)); });
                   }},
                  {"steps", [&](Node n) { setup.steps = steps(n, 0); }},
                  {"expect",
                   [&](Node n) {
                       eachNamed(n, [&](auto name, Node e) { setup.expect.push_back(readExpected(*this, name, e)); });
                   }},
                  {"sweep", [&](Node n) { readSweep(n, setup); }},
                  {"ranges",
                   [&](Node n) { eachNamed(n, [&](auto name, Node r) {
                                     setup.ranges.push_back({name, range(r)});
                                 }); }},
                  {"picture", [&](Node n) { setup.picture = picture(n); }},
                  {"play",
                   [&](Node n) {
                       readKeys(n, {{"passes", [&](Node t) { setup.play.passes = term(t); }},
                                    {"endless", [&](Node t) { setup.play.isEndless = boolean(t); }}});
                   }},
                  {"work", [&](Node n) {
                       readKeys(n, {{"bytes", [&](Node t) { setup.bytesMoved = term(t); }},
                                    {"flops", [&](Node t) { setup.flops = term(t); }}});
                   }}});
        return setup;
    }

private:
    void checkFormat(Node node) const {
        const std::int64_t format = node.value_exact<std::int64_t>().value_or(0);
        if (format < 1)
            refuseAt(node, "'format' takes a whole number, from 1.");
        if (format > newestFormat)
            refuseAt(node, fmt::format("This setup is in format {}, and this Kernelpad reads up to format {}. "
                                       "A newer release is needed.",
                                       format, newestFormat));
    }

    std::vector<Setting> settings(Node node, bool mayBeEmpty) {
        std::vector<Setting> all;
        eachNamed(node, [&](std::string name, Node value) {
            all.push_back({std::move(name),
                           mayBeEmpty && value.is_string() ? Term{string(value), originOf(value)} : term(value)});
        });
        return all;
    }

    Argument argument(std::string name, Node node) {
        Argument argument{.name = std::move(name), .origin = originOf(node)};
        if (!node.is_table()) {
            argument.terms = terms(node);
            return argument;
        }
        Sampler& sampler = argument.sampler.emplace();
        readKeys(node, {{"normalized", [&](Node n) { sampler.normalized = boolean(n); }},
                        {"addressing", [&](Node n) { sampler.addressing = choice<Addressing>(n, addressingNames()); }},
                        {"filter", [&](Node n) { sampler.filter = choice<Filter>(n, filterNames()); }}});
        return argument;
    }

    void readArguments(Node node, Launch& launch) {
        if (node.is_array())
            launch.args = mapped(*node.as_array(), [&](Node item) { return argument("", item); });
        else
            eachNamed(node,
                      [&](std::string name, Node value) { launch.args.push_back(argument(std::move(name), value)); });
    }

    Step step(Node node, int depth) {
        if (++m_steps > maxSteps)
            refuseAt(node, fmt::format("A setup may have {} steps at most. Use 'repeat'.", maxSteps));
        Step step{.origin = originOf(node)};
        Launch launch;
        Step::Loop loop;
        readKeys(node, {{"kernel", [&](Node n) { launch.kernel = string(n); }},
                        {"global", [&](Node n) { launch.global = extent(n); }},
                        {"local", [&](Node n) { launch.local = extent(n); }},
                        {"offset", [&](Node n) { launch.offset = extent(n); }},
                        {"args", [&](Node n) { readArguments(n, launch); }},
                        {"repeat", [&](Node n) { step.repeat = term(n); }},
                        {"counter", [&](Node n) { step.counter = string(n); }},
                        {"until", [&](Node n) { step.until = term(n); }},
                        {"swap", [&](Node n) { step.swap = strings(n); }},
                        {"enabled", [&](Node n) { step.enabled = boolean(n); }},
                        {"steps", [&](Node n) { loop = steps(n, depth + 1); }}});
        if (!launch.kernel.empty() && !loop.empty())
            refuseAt(node, "A step has either a kernel or steps of its own, not both.");
        if (launch.kernel.empty() &&
            (launch.global.given() || launch.local.given() || launch.offset.given() || !launch.args.empty()))
            refuseAt(node, "This step has sizes or arguments, but no kernel.");
        if (launch.kernel.empty())
            step.body = std::move(loop);
        else
            step.body = std::move(launch);
        return step;
    }

    std::vector<Step> steps(Node node, int depth) {
        if (!node.is_array())
            needs(node, "a list; begin each step with [[steps]]");
        if (depth > maxStepDepth)
            refuseAt(node, fmt::format("Steps may be nested {} deep at most.", maxStepDepth));
        return mapped(*node.as_array(), [&](Node item) { return step(item, depth); });
    }

    void readSweep(Node node, Setup& setup) {
        eachNamed(node, [&](std::string name, Node values) {
            if (name == "where")
                setup.sweepConditions = strings(values);
            else
                setup.sweep.push_back({std::move(name), terms(values), originOf(values)});
        });
    }

    Strings range(Node node) const { return list(node, 2, 3, "[low, high] or [low, high, step]"); }

    PictureSetup picture(Node node) {
        PictureSetup picture;
        readKeys(node, {{"buffer", [&](Node n) { picture.buffer = string(n); }},
                        {"as", [&](Node n) { picture.kind = choice<PictureKind>(n, pictureKindNames()); }},
                        {"fields", [&](Node n) { picture.fields = strings(n); }},
                        {"scale", [&](Node n) { picture.scale = list(n, 2, 2, "[low, high]"); }},
                        {"pointer", [&](Node n) { picture.pointer = list(n, 2, 2, "the names of two constants"); }},
                        {"camera", [&](Node n) { picture.camera = list(n, 3, 3, "the names of three constants"); }}});
        return picture;
    }

    int m_steps = 0;
};

} // namespace

Setup parseSetup(std::string_view text, const Path& path) {
    return SetupReader(text, path).read();
}

} // namespace kp
