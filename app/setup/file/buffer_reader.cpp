#include "setup/file/buffer_reader.h"

namespace kp {
namespace {

using Node = TomlReader::Node;

void readEdits(TomlReader& reader, Node node, const std::string& prefix, Data& data) {
    reader.each(node, [&](const toml::key& key, Node value) {
        const std::string cell = prefix + std::string(key.str());
        if (value.is_table())
            return readEdits(reader, value, cell + ".", data);
        const std::size_t dot = std::min(cell.find('.'), cell.size());
        const auto element = parseCount(cell.substr(0, dot));
        if (!element)
            reader.refuseAt(
                key.source(),
                fmt::format("{} names no cell. Write an index, such as 3, or an index and a field, such as \"3.x\".",
                            inQuotes(cell)));
        data.edits[{*element, cell.substr(std::min(dot + 1, cell.size()))}] = reader.term(value).text;
    });
}

void readSource(const TomlReader& reader, Node node, Data::Kind kind, Data& data) {
    if (data.kind != Data::Kind::Zeros)
        reader.refuseAt(node, fmt::format("'{}' and '{}' are both given; choose one.",
                                          dataKeys()[static_cast<std::size_t>(data.kind)], reader.key()));
    data.kind = kind;
    data.origin = reader.originOf(node);
    if (kind >= Data::Kind::Text)
        data.text = reader.string(node);
    else
        data.terms = kind == Data::Kind::Fill ? Strings{reader.term(node).text} : reader.terms(node);
    if (kind == Data::Kind::Random && data.terms.size() != 2)
        reader.needs(node, "a list of two, [low, high]");
}

Data readData(TomlReader& reader, Node node, bool isExpectation, TomlReader::Handlers handlers = {}) {
    Data data{.origin = reader.originOf(node)};
    if (!node.is_table())
        reader.needs(node, "a table, such as { values = [1, 2] } or { fill = \"i\" }");
    for (std::size_t kind = 1; kind < dataKeys().size() - !isExpectation; ++kind)
        handlers.emplace_back(dataKeys()[kind],
                              [&, kind](Node n) { readSource(reader, n, static_cast<Data::Kind>(kind), data); });
    handlers.emplace_back("seed", [&](Node n) { data.seed = reader.term(n).text; });
    handlers.emplace_back("edits", [&](Node n) { readEdits(reader, n, "", data); });
    handlers.emplace_back("decimal", [&](Node n) {
        data.file.decimal = reader.choice<int>(n, {".", ","}) == 0 ? DecimalMark::Point : DecimalMark::Comma;
    });
    handlers.emplace_back(
        "heading", [&](Node n) { data.file.heading = reader.boolean(n) ? HeadingRow::Present : HeadingRow::Absent; });
    handlers.emplace_back("member", [&](Node n) { data.file.member = reader.string(n); });
    handlers.emplace_back("raw", [&](Node n) { data.file.raw = reader.boolean(n); });
    reader.readKeys(node, handlers);
    if (!data.seed.empty() && data.kind != Data::Kind::Random)
        reader.refuseAt(node, "'seed' goes only with 'random'.");
    if (isExpectation && data.kind == Data::Kind::Zeros)
        reader.refuseAt(node, "Say what is expected, with values, fill, random, text, file or buffer.");
    return data;
}

} // namespace

Buffer readBuffer(TomlReader& reader, std::string name, Node node) {
    Buffer buffer{.name = std::move(name), .origin = reader.originOf(node)};
    const auto addFlag = [&](Node flag) { buffer.flags.push_back(reader.choice<MemoryFlag>(flag, memoryFlagNames())); };
    reader.readKeys(
        node,
        {{"type",
          [&](Node n) {
              buffer.type = {reader.string(n), reader.originOf(n)};
          }},
         {"shape", [&](Node n) { buffer.shape = reader.extent(n); }},
         {"flags", [&](Node n) { n.is_array() ? void(std::ranges::for_each(*n.as_array(), addFlag)) : addFlag(n); }},
         {"format",
          [&](Node n) {
              buffer.format = {reader.string(n), reader.originOf(n)};
          }},
         {"init", [&](Node n) { buffer.init = readData(reader, n, false); }}});
    return buffer;
}

Expected readExpected(TomlReader& reader, std::string name, Node node) {
    Expected expected{std::move(name)};
    expected.data = readData(reader, node, true,
                             {{"ulp", [&](Node n) { expected.ulp = reader.term(n).text; }},
                              {"rtol", [&](Node n) { expected.rtol = reader.term(n).text; }},
                              {"atol", [&](Node n) { expected.atol = reader.term(n).text; }}});
    return expected;
}

} // namespace kp
