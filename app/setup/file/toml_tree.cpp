#include "setup/file/toml_tree.h"

#include "base/lists.h"
#include "setup/file/setup_file.h"

#include <charconv>

namespace kp {
namespace {

using Kind = TomlTree::Kind;

std::string quotedText(std::string_view text) {
    std::string result = "\"";
    for (const char c : text)
        result += c == '"' || c == '\\'                ? std::string{'\\', c}
                  : c == '\n'                          ? "\\n"
                  : (c >= 0 && c < ' ') || c == '\x7F' ? fmt::format("\\u{:04X}", static_cast<int>(c))
                                                       : std::string(1, c);
    return result + '"';
}

/// Whether TOML reads this as a number, and gives the same text back.
bool isTomlNumber(std::string_view text) {
    std::int64_t whole = 0;
    std::from_chars(text.data(), text.data() + text.size(), whole);
    std::string_view rest = text.substr(text.starts_with('-'));
    if (std::to_string(whole) == text || rest == "inf" || rest == "nan")
        return true;
    const auto takeDigits = [&] {
        const auto count = std::ranges::find_if_not(rest, isDigit) - rest.begin();
        rest.remove_prefix(count);
        return count > 0;
    };
    const auto take = [&](std::string_view choices) {
        const bool found = !rest.empty() && containsText(choices, rest.substr(0, 1));
        rest.remove_prefix(found);
        return found;
    };
    double real = 0;
    if (text.size() > 40 || (rest.size() > 1 && rest[0] == '0' && isDigit(rest[1])) || !takeDigits() || rest.empty() ||
        std::from_chars(text.data(), text.data() + text.size(), real).ec != std::errc())
        return false;
    return (!take(".") || takeDigits()) && (!take("eE") || (take("+-"), takeDigits())) && rest.empty();
}

TomlTree string(std::string_view text) {
    return {Kind::Value, "", quotedText(text)};
}

TomlTree term(const std::string& text) {
    return isTomlNumber(text) ? TomlTree{Kind::Value, "", text} : string(text);
}

TomlTree boolean(bool value) {
    return {Kind::Value, "", value ? "true" : "false"};
}

template <class List, class Make>
TomlTree array(const List& items, Make make) {
    return {Kind::Array, "", "", mapped(items, make)};
}

TomlTree oneOrList(const Strings& terms) {
    return terms.size() == 1 ? term(terms[0]) : array(terms, term);
}

void add(TomlTree& table, std::string name, TomlTree value) {
    value.name = std::move(name);
    table.children.push_back(std::move(value));
}

/// Leaves out what is empty.
void addIfGiven(TomlTree& table, std::string name, TomlTree value) {
    if (value.kind == Kind::Value ? value.text != "\"\"" : !value.children.empty())
        add(table, std::move(name), std::move(value));
}

template <class List, class Make>
TomlTree tableOf(const List& items, Make make) {
    TomlTree table;
    for (const auto& item : items)
        add(table, item.name, make(item));
    return table;
}

TomlTree dataTree(const Data& data) {
    TomlTree table;
    if (data.kind != Data::Kind::Zeros)
        add(table, dataKeys()[static_cast<std::size_t>(data.kind)],
            data.kind >= Data::Kind::Text   ? string(data.text)
            : data.kind == Data::Kind::Fill ? oneOrList(data.terms)
                                            : array(data.terms, term));
    addIfGiven(table, "seed", term(data.seed));
    if (data.file.decimal != DecimalMark::Unknown)
        add(table, "decimal", string(data.file.decimal == DecimalMark::Comma ? "," : "."));
    if (data.file.heading != HeadingRow::Unknown)
        add(table, "heading", boolean(data.file.heading == HeadingRow::Present));
    addIfGiven(table, "member", string(data.file.member));
    if (data.file.raw)
        add(table, "raw", boolean(true));
    TomlTree edits;
    for (const auto& [cell, value] : data.edits)
        add(edits, std::to_string(cell.element) + (cell.field.empty() ? "" : "." + cell.field), term(value));
    addIfGiven(table, "edits", std::move(edits));
    return table;
}

TomlTree bufferTree(const Buffer& buffer) {
    TomlTree table;
    addIfGiven(table, "type", string(buffer.type.text));
    addIfGiven(table, "shape", oneOrList(buffer.shape.terms));
    addIfGiven(table, "format", string(buffer.format.text));
    addIfGiven(table, "flags", array(buffer.flags, [](MemoryFlag flag) {
                   return string(memoryFlagNames()[static_cast<std::size_t>(flag)]);
               }));
    addIfGiven(table, "init", dataTree(buffer.init));
    return table;
}

TomlTree expectedTree(const Expected& expected) {
    TomlTree table = dataTree(expected.data);
    addIfGiven(table, "ulp", term(expected.ulp));
    addIfGiven(table, "rtol", term(expected.rtol));
    addIfGiven(table, "atol", term(expected.atol));
    return table;
}

TomlTree argumentTree(const Argument& argument) {
    if (!argument.sampler)
        return oneOrList(argument.terms);
    TomlTree table;
    add(table, "normalized", boolean(argument.sampler->normalized));
    add(table, "addressing", string(addressingNames()[static_cast<std::size_t>(argument.sampler->addressing)]));
    add(table, "filter", string(filterNames()[static_cast<std::size_t>(argument.sampler->filter)]));
    return table;
}

TomlTree stepTree(const Step& step) {
    TomlTree table{.origin = step.origin};
    const Launch launch = step.launch() ? *step.launch() : Launch();
    std::vector<Argument> args = launch.args;
    std::erase_if(args, std::mem_fn(&Argument::dormant));
    addIfGiven(table, "kernel", string(launch.kernel));
    if (!step.enabled)
        add(table, "enabled", boolean(false));
    addIfGiven(table, "global", oneOrList(launch.global.terms));
    addIfGiven(table, "local", oneOrList(launch.local.terms));
    addIfGiven(table, "offset", oneOrList(launch.offset.terms));
    addIfGiven(table, "args", launch.hasPositionalArgs() ? array(args, argumentTree) : tableOf(args, argumentTree));
    addIfGiven(table, "repeat", term(step.repeat.text));
    addIfGiven(table, "counter", string(step.counter));
    addIfGiven(table, "until", term(step.until.text));
    addIfGiven(table, "swap", array(step.swap, string));
    if (step.loop())
        addIfGiven(table, "steps", array(*step.loop(), stepTree));
    return table;
}

TomlTree pictureTree(const PictureSetup& picture) {
    TomlTree table;
    addIfGiven(table, "buffer", string(picture.buffer));
    if (picture.kind)
        add(table, "as", string(pictureKindNames()[static_cast<std::size_t>(*picture.kind)]));
    addIfGiven(table, "fields", array(picture.fields, string));
    addIfGiven(table, "scale", array(picture.scale, term));
    addIfGiven(table, "pointer", array(picture.pointer, string));
    addIfGiven(table, "camera", array(picture.camera, string));
    return table;
}

TomlTree playTree(const PlaySetup& play) {
    TomlTree table;
    addIfGiven(table, "passes", term(play.passes.text));
    if (play.isEndless)
        add(table, "endless", boolean(true));
    return table;
}

} // namespace

bool TomlTree::isArrayOfTables() const {
    return name == "steps" && kind == Kind::Array && !children.empty() && children[0].kind == Kind::Table;
}

std::string TomlTree::inlineText() const {
    if (kind == Kind::Value)
        return text;
    const std::string items =
        join(mapped(children,
                    [&](const TomlTree& child) {
                        return (kind == Kind::Table ? tomlKey(child.name) + " = " : "") + child.inlineText();
                    }),
             ", ");
    return kind == Kind::Array ? "[" + items + "]" : children.empty() ? "{}" : "{ " + items + " }";
}

bool TomlTree::operator==(const TomlTree& other) const {
    return kind == other.kind && name == other.name && text == other.text &&
           (kind == Kind::Table
                ? std::is_permutation(children.begin(), children.end(), other.children.begin(), other.children.end())
                : children == other.children);
}

std::string tomlKey(const std::string& name) {
    return !name.empty() && std::ranges::all_of(name, isWordCharacter) ? name : quotedText(name);
}

TomlTree treeOf(const Setup& setup) {
    const auto value = [](const Setting& setting) { return term(setting.value.text); };
    TomlTree sweep = tableOf(setup.sweep, [](const Sweep& axis) { return array(axis.values, term); });
    addIfGiven(sweep, "where", array(setup.sweepConditions, string));
    TomlTree work;
    addIfGiven(work, "bytes", term(setup.bytesMoved.text));
    addIfGiven(work, "flops", term(setup.flops.text));

    TomlTree root;
    addIfGiven(root, "source", string(setup.source));
    addIfGiven(root, "options", string(setup.options.text));
    addIfGiven(root, "include", array(setup.include, string));
    addIfGiven(root, "constants", tableOf(setup.constants, value));
    addIfGiven(root, "defines", tableOf(setup.defines, value));
    addIfGiven(root, "buffers", tableOf(setup.buffers, bufferTree));
    addIfGiven(root, "steps", array(setup.steps, stepTree));
    addIfGiven(root, "expect", tableOf(setup.expect, expectedTree));
    addIfGiven(root, "sweep", std::move(sweep));
    addIfGiven(root, "work", std::move(work));
    addIfGiven(root, "ranges",
               tableOf(setup.ranges, [](const ConstantRange& range) { return array(range.terms, term); }));
    addIfGiven(root, "picture", pictureTree(setup.picture));
    addIfGiven(root, "play", playTree(setup.play));
    return root;
}

std::string setupText(const Setup& setup, std::string_view original) {
    const TomlTree wanted = treeOf(setup);
    const std::string_view body = withoutByteOrderMark(original);
    const std::string mark(original.substr(0, original.size() - body.size()));
    try {
        const std::string patched = patchToml(body, treeOf(parseSetup(body, {})), wanted);
        if (treeOf(parseSetup(patched, {})) == wanted)
            return mark + patched;
    } catch (const Failure&) {
    }
    // Values come before looks: if the patched text does not read back right, it is written afresh, below its comments.
    std::string comments;
    for (std::string_view rest = body; !rest.empty();)
        if (const std::string_view line = trimmed(takeLine(rest)); line.starts_with('#'))
            comments.append(line).push_back('\n');
    return mark + comments + patchToml("", {}, wanted);
}

} // namespace kp
