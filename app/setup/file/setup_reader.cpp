#include "base/lists.h"
#include "setup/file/setup_file.h"
#include "setup/file/toml_source.h"

#include <cmath>

namespace kp {
namespace {

constexpr std::int64_t newestFormat = 1;
constexpr int maxStepDepth = 16;
constexpr int maxSteps = 10000;
constexpr std::size_t maxNames = 2000;

using Node = const toml::node&;
using Handlers = std::vector<std::pair<std::string, std::function<void(Node)>>>;

Origin originOf(Node node) {
    return {static_cast<int>(node.source().begin.line), static_cast<int>(node.source().begin.column)};
}

class Reader {
public:
    Reader(std::string_view text, const Path& path) : m_path(path), m_source(withoutByteOrderMark(text), path) {}

    Setup read() {
        if (const toml::node* format = m_source.root().get("format"))
            checkFormat(*format);
        Setup setup;
        readKeys(
            m_source.root(),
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
              [&](Node n) { eachNamed(n, [&](auto name, Node b) { setup.buffers.push_back(buffer(name, b)); }); }},
             {"steps", [&](Node n) { setup.steps = steps(n, 0); }},
             {"expect",
              [&](Node n) { eachNamed(n, [&](auto name, Node e) { setup.expect.push_back(expected(name, e)); }); }},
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
    [[noreturn]] void refuseAt(const toml::source_region& place, std::string text) const {
        throw Failure(Status::Invalid, std::move(text),
                      {m_path, static_cast<int>(place.begin.line), static_cast<int>(place.begin.column)});
    }

    [[noreturn]] void needs(Node node, std::string_view kind) const {
        refuseAt(node.source(), fmt::format("'{}' takes {}.", m_key, kind));
    }

    void checkFormat(Node node) const {
        const std::int64_t format = node.value_exact<std::int64_t>().value_or(0);
        if (format < 1)
            refuseAt(node.source(), "'format' takes a whole number, from 1.");
        if (format > newestFormat)
            refuseAt(node.source(), fmt::format("This setup is in format {}, and this Kernelpad reads up to format {}. "
                                                "A newer release is needed.",
                                                format, newestFormat));
    }

    void each(Node node, const std::function<void(const toml::key&, Node)>& visit) {
        if (!node.is_table())
            needs(node, "a table of keys and values");
        for (const TomlEntry& entry : entriesOf(*node.as_table())) {
            m_key = entry.key->str();
            visit(*entry.key, *entry.value);
        }
    }

    void eachNamed(Node node, const std::function<void(std::string, Node)>& visit) {
        if (node.is_table() && node.as_table()->size() > maxNames)
            needs(node, fmt::format("{} names at most", maxNames));
        each(node, [&](const toml::key& key, Node value) {
            if (!isIdentifier(key.str()))
                refuseAt(key.source(),
                         fmt::format("{} is not a name: use letters, digits and _, as in C.", inQuotes(key.str())));
            visit(std::string(key.str()), value);
        });
    }

    void readKeys(Node node, const Handlers& handlers) {
        each(node, [&](const toml::key& key, Node value) {
            const auto handler = std::ranges::find(handlers, key.str(), &Handlers::value_type::first);
            if (handler == handlers.end())
                refuseAt(key.source(),
                         fmt::format("Unknown key {}. The nearest known key is '{}'.", inQuotes(key.str()),
                                     nearest(key.str(), mapped(handlers, [](auto& known) { return known.first; }))));
            handler->second(value);
        });
    }

    std::string string(Node node) const {
        if (!node.is_string())
            needs(node, "text in quotes");
        if (containsText(node.as_string()->get(), {"\0", 1}) && m_key != "text")
            needs(node, "text without a zero byte");
        return node.as_string()->get();
    }

    Strings strings(Node node) const {
        return node.is_array() ? mapped(*node.as_array(), [&](Node item) { return string(item); })
                               : Strings{string(node)};
    }

    bool boolean(Node node) const {
        if (!node.is_boolean())
            needs(node, "true or false");
        return node.as_boolean()->get();
    }

    Term term(Node node) const {
        if (const auto* whole = node.as_integer())
            return {std::to_string(whole->get()), originOf(node)};
        if (node.is_floating_point()) // As typed, since a double may have rounded it.
            return {replaced(m_source.textOf(node), "_", ""), originOf(node)};
        if (node.is_boolean())
            return {boolean(node) ? "1" : "0", originOf(node)};
        if (!node.is_string() || trimmed(string(node)).empty())
            needs(node, "a number, or an expression in quotes");
        return {string(node), originOf(node)};
    }

    Strings terms(Node node) const {
        if (!node.is_array())
            return {term(node).text};
        Strings all;
        for (Node item : *node.as_array())
            append(all, terms(item));
        return all;
    }

    Extent extent(Node node) const {
        Extent extent{terms(node), originOf(node)};
        if (extent.terms.empty() || extent.terms.size() > 3)
            needs(node, "one size, or a list of up to three");
        return extent;
    }

    template <class Enum>
    Enum choice(Node node, const Strings& names) const {
        std::string word = upperCase(trimmed(string(node)));
        for (const char* prefix : {"CL_", "CLK_", "MEM_", "ADDRESS_", "FILTER_"})
            word.erase(0, word.starts_with(prefix) ? std::strlen(prefix) : 0);
        const auto found = std::ranges::find(names, word, upperCase);
        if (found == names.end())
            needs(node, fmt::format("one of {}, not {}", join(names, ", "), inQuotes(string(node))));
        return static_cast<Enum>(found - names.begin());
    }

    std::vector<Setting> settings(Node node, bool mayBeEmpty) {
        std::vector<Setting> all;
        eachNamed(node, [&](std::string name, Node value) {
            all.push_back({std::move(name),
                           mayBeEmpty && value.is_string() ? Term{string(value), originOf(value)} : term(value)});
        });
        return all;
    }

    void readEdits(Node node, const std::string& prefix, Data& data) {
        each(node, [&](const toml::key& key, Node value) {
            const std::string cell = prefix + std::string(key.str());
            if (value.is_table())
                return readEdits(value, cell + ".", data);
            const std::size_t dot = std::min(cell.find('.'), cell.size());
            const auto element = parseCount(cell.substr(0, dot));
            if (!element)
                refuseAt(key.source(),
                         fmt::format(
                             "{} names no cell. Write an index, such as 3, or an index and a field, such as \"3.x\".",
                             inQuotes(cell)));
            data.edits[{*element, cell.substr(std::min(dot + 1, cell.size()))}] = term(value).text;
        });
    }

    void readSource(Node node, Data::Kind kind, Data& data) const {
        if (data.kind != Data::Kind::Zeros)
            refuseAt(node.source(), fmt::format("'{}' and '{}' are both given; choose one.",
                                                dataKeys()[static_cast<std::size_t>(data.kind)], m_key));
        data.kind = kind;
        data.origin = originOf(node);
        if (kind >= Data::Kind::Text)
            data.text = string(node);
        else
            data.terms = kind == Data::Kind::Fill ? Strings{term(node).text} : terms(node);
        if (kind == Data::Kind::Random && data.terms.size() != 2)
            needs(node, "a list of two, [low, high]");
    }

    Data data(Node node, bool isExpectation, Handlers handlers = {}) {
        Data data{.origin = originOf(node)};
        if (!node.is_table())
            needs(node, "a table, such as { values = [1, 2] } or { fill = \"i\" }");
        for (std::size_t kind = 1; kind < dataKeys().size() - !isExpectation; ++kind)
            handlers.emplace_back(dataKeys()[kind],
                                  [&, kind](Node n) { readSource(n, static_cast<Data::Kind>(kind), data); });
        handlers.emplace_back("seed", [&](Node n) { data.seed = term(n).text; });
        handlers.emplace_back("edits", [&](Node n) { readEdits(n, "", data); });
        handlers.emplace_back("decimal", [&](Node n) {
            data.file.decimal = choice<int>(n, {".", ","}) == 0 ? DecimalMark::Point : DecimalMark::Comma;
        });
        handlers.emplace_back(
            "heading", [&](Node n) { data.file.heading = boolean(n) ? HeadingRow::Present : HeadingRow::Absent; });
        handlers.emplace_back("member", [&](Node n) { data.file.member = string(n); });
        handlers.emplace_back("raw", [&](Node n) { data.file.raw = boolean(n); });
        readKeys(node, handlers);
        if (!data.seed.empty() && data.kind != Data::Kind::Random)
            refuseAt(node.source(), "'seed' goes only with 'random'.");
        if (isExpectation && data.kind == Data::Kind::Zeros)
            refuseAt(node.source(), "Say what is expected, with values, fill, random, text, file or buffer.");
        return data;
    }

    Buffer buffer(std::string name, Node node) {
        Buffer buffer{.name = std::move(name), .origin = originOf(node)};
        const auto addFlag = [&](Node flag) { buffer.flags.push_back(choice<MemoryFlag>(flag, memoryFlagNames())); };
        readKeys(node,
                 {{"type",
                   [&](Node n) {
                       buffer.type = {string(n), originOf(n)};
                   }},
                  {"shape", [&](Node n) { buffer.shape = extent(n); }},
                  {"flags",
                   [&](Node n) { n.is_array() ? void(std::ranges::for_each(*n.as_array(), addFlag)) : addFlag(n); }},
                  {"format",
                   [&](Node n) {
                       buffer.format = {string(n), originOf(n)};
                   }},
                  {"init", [&](Node n) { buffer.init = data(n, false); }}});
        return buffer;
    }

    Expected expected(std::string name, Node node) {
        Expected expected{std::move(name)};
        expected.data = data(node, true,
                             {{"ulp", [&](Node n) { expected.ulp = term(n).text; }},
                              {"rtol", [&](Node n) { expected.rtol = term(n).text; }},
                              {"atol", [&](Node n) { expected.atol = term(n).text; }}});
        return expected;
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

    void readArguments(Node node, Step& step) {
        if (node.is_array())
            step.args = mapped(*node.as_array(), [&](Node item) { return argument("", item); });
        else
            eachNamed(node,
                      [&](std::string name, Node value) { step.args.push_back(argument(std::move(name), value)); });
    }

    Step step(Node node, int depth) {
        if (++m_steps > maxSteps)
            refuseAt(node.source(), fmt::format("A setup may have {} steps at most. Use 'repeat'.", maxSteps));
        Step step{.origin = originOf(node)};
        readKeys(node, {{"kernel", [&](Node n) { step.kernel = string(n); }},
                        {"global", [&](Node n) { step.global = extent(n); }},
                        {"local", [&](Node n) { step.local = extent(n); }},
                        {"offset", [&](Node n) { step.offset = extent(n); }},
                        {"args", [&](Node n) { readArguments(n, step); }},
                        {"repeat", [&](Node n) { step.repeat = term(n); }},
                        {"counter", [&](Node n) { step.counter = string(n); }},
                        {"until", [&](Node n) { step.until = term(n); }},
                        {"swap", [&](Node n) { step.swap = strings(n); }},
                        {"enabled", [&](Node n) { step.enabled = boolean(n); }},
                        {"steps", [&](Node n) { step.steps = steps(n, depth + 1); }}});
        if (!step.kernel.empty() && !step.steps.empty())
            refuseAt(node.source(), "A step has either a kernel or steps of its own, not both.");
        if (step.kernel.empty() &&
            (step.global.given() || step.local.given() || step.offset.given() || !step.args.empty()))
            refuseAt(node.source(), "This step has sizes or arguments, but no kernel.");
        return step;
    }

    std::vector<Step> steps(Node node, int depth) {
        if (!node.is_array())
            needs(node, "a list; begin each step with [[steps]]");
        if (depth > maxStepDepth)
            refuseAt(node.source(), fmt::format("Steps may be nested {} deep at most.", maxStepDepth));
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

    Strings list(Node node, std::size_t fewest, std::size_t most, std::string_view form) const {
        Strings items = terms(node);
        if (items.size() < fewest || items.size() > most)
            needs(node, form);
        return items;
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

    const Path& m_path;
    TomlSource m_source;
    std::string m_key;
    int m_steps = 0;
};

} // namespace

Setup parseSetup(std::string_view text, const Path& path) {
    return Reader(text, path).read();
}

} // namespace kp
