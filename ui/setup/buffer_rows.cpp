#include "base/lists.h"
#include "data/files/file_format.h"
#include "document/editing/setup_edits.h"
#include "ui/setup/setup_rows.h"

namespace kp {
namespace {

using Kind = Data::Kind;
using DataOf = std::function<Data&(Setup&)>;

const Strings kindNames{"zeros", "values", "formula", "random", "text", "file", "another buffer"};

Kind kindNamed(const std::string& name) {
    return static_cast<Kind>(std::ranges::find(kindNames, name) - kindNames.begin());
}

std::string nameOf(Kind kind) {
    return kindNames[static_cast<std::size_t>(kind)];
}

/// What a kind holds when it is first chosen: something that fits the buffer as it is.
Data firstData(Kind kind, const BufferPlan* planned, const Strings& others) {
    const std::size_t lanes = planned ? Layout(planned->storage.type).fields().size() : 1;
    const std::uint64_t count = planned && planned->storage.count() <= 64 ? planned->storage.count() : 4;
    switch (kind) {
    case Kind::Values: return {kind, Strings(count * lanes, "0")};
    case Kind::Fill: return {kind, {planned && sizeOf(planned->storage.type.scalar) < 4 ? "i % 100" : "i"}};
    case Kind::Random: return {kind, {"0", planned && !isFloating(planned->storage.type.scalar) ? "100" : "1"}};
    case Kind::Text:
        return {.kind = kind, .text = std::string(count * (planned ? planned->storage.type.size : 1), 'a')};
    case Kind::Buffer: return {.kind = kind, .text = others.empty() ? "" : others.back()};
    default: return {kind};
    }
}

/// What settles how a file is read, where the file itself leaves it open.
Rows fileRows(const SetupView& view, const Data& data, const DataOf& dataOf) {
    const auto choice = [&]<class Value>(const QString& label, Value FileChoices::*part, const Strings& names) {
        return view.choice(
            label, names[static_cast<std::size_t>(data.file.*part)], names, [=](Setup& setup, const std::string& name) {
                dataOf(setup).file.*part = static_cast<Value>(std::ranges::find(names, name) - names.begin());
            });
    };
    const FileKind kind = fileKindOf(data.text);
    Rows rows{choice("Read as", &FileChoices::raw, {"its format", "raw bytes"})};
    if (data.file.raw)
        return rows;
    if (kind == FileKind::Table || kind == FileKind::Unknown) {
        rows.push_back(choice("Decimal mark", &FileChoices::decimal, {"as the file shows", "point", "comma"}));
        rows.push_back(choice("First row", &FileChoices::heading, {"as the file shows", "a heading", "data"}));
    }
    if (kind == FileKind::Npz)
        rows.push_back(
            view.field("Member", data.file.member, "the only one", "The name of an array in the archive.",
                       [=](Setup& setup, const std::string& name) { dataOf(setup).file.member = trimmed(name); }));
    return rows;
}

Rows dataRows(const SetupView& view, const Data& data, const DataOf& dataOf, const Strings& others) {
    const auto field = [&](const QString& label, std::string_view value, const QString& placeholder, const QString& tip,
                           auto change) {
        return view.field(label, value, placeholder, tip, [=](Setup& setup, const std::string& text) {
            dataOf(setup).guessed = false;
            change(dataOf(setup), text);
        });
    };
    const auto terms = [](std::size_t count, const char* wanted) {
        return [=](Data& changed, const std::string& text) {
            changed.terms = parseTerms(text);
            if (count ? changed.terms.size() != count : changed.terms.empty())
                refuse("Type {}.", wanted);
        };
    };
    const auto text = [](Data& changed, const std::string& typed) { changed.text = typed; };
    Rows rows;
    switch (data.kind) {
    case Kind::Zeros: break;
    case Kind::Values:
        rows = {field("Values", listText(data.terms), {}, "Every number of every element, with commas between.",
                      terms(0, "at least one value"))};
        break;
    case Kind::Fill:
        rows = {field("Formula", listText(data.terms), {},
                      "In i, x, y, z and lane. In expected values, a(i) is element i of buffer a as it started.",
                      terms(1, "one formula; decimals take a point"))};
        break;
    case Kind::Random:
        rows = {field("Range", listText(data.terms), {}, "From the first, up to but not including the second.",
                      terms(2, "two numbers, such as 0, 1")),
                field("Seed", data.seed, "from the name", {},
                      [](Data& changed, const std::string& typed) { changed.seed = parseTerm(typed); })};
        break;
    case Kind::Text: rows = {field("Text", data.text, {}, "Its UTF-8 bytes, with no terminator.", text)}; break;
    case Kind::File:
        rows = {field("File", data.text, "path", "An array, a table, a picture, a sound, or raw bytes.", text)};
        append(rows, fileRows(view, data, dataOf));
        break;
    case Kind::Buffer:
        rows = {view.choice("Same as", data.text, others,
                            [=](Setup& setup, const std::string& name) { dataOf(setup).text = name; })};
    }
    if (!data.edits.empty())
        rows.push_back(view.link("Edits", qs("Forget " + counted(data.edits.size(), "edited cell")),
                                 [=](Setup& setup) { dataOf(setup).edits.clear(); }));
    return rows;
}

Rows startRows(const SetupView& view, const Buffer& buffer, const BufferPlan* planned) {
    const std::string name = buffer.name;
    const Data fresh = buffer.init;
    const auto firsts = mapped(std::vector{Kind::Zeros, Kind::Values, Kind::Fill, Kind::Random, Kind::Text},
                               [&](Kind each) { return firstData(each, planned, {}); });
    const Sizes shape = planned ? planned->storage.shape : Sizes{16};
    Row kind = view.choice("Starts as", nameOf(buffer.init.kind), {kindNames.begin(), kindNames.end() - 1},
                           [=](Setup& setup, const std::string& chosen) {
                               Buffer& changed = bufferNamed(setup, name);
                               setInit(changed, kindNamed(chosen) == fresh.kind
                                                    ? fresh
                                                    : firsts.at(static_cast<std::size_t>(kindNamed(chosen))));
                               changed.init.guessed = false;
                               if (!changed.shape.given() && !changed.init.hasOwnSize())
                                   changed.shape = parseExtent(describe(shape));
                           });
    kind.set = [set = kind.set, chooseFile = view.chooseFile, name](const std::string& chosen) {
        kindNamed(chosen) == Kind::File ? chooseFile(name) : set(chosen);
    };
    Rows rows{marked(kind, buffer.init.guessed)};
    append(rows,
           dataRows(view, buffer.init, [name](Setup& setup) -> Data& { return bufferNamed(setup, name).init; }, {}));
    return rows;
}

Rows expectRows(const SetupView& view, const std::string& name, const BufferPlan* planned) {
    const Expected* expected = findNamed(view.setup().expect, name);
    Strings others = namesOf(view.setup().buffers);
    std::erase(others, name);
    Strings choices = kindNames;
    choices[0] = "nothing";
    const auto expectedOf = [name](Setup& setup) -> Expected& {
        Expected* found = findNamed(setup.expect, name);
        return found ? *found : setup.expect.emplace_back(Expected{name});
    };
    Rows rows{
        view.choice("Expect", expected ? nameOf(expected->data.kind) : choices[0], choices,
                    [=, plan = view.plan](Setup& setup, const std::string& chosen) { // `plan` keeps `planned` alive.
                        if (chosen == choices[0])
                            eraseNamed(setup.expect, name);
                        else if (expectedOf(setup).data.kind != kindNamed(chosen))
                            expectedOf(setup).data = firstData(kindNamed(chosen), planned, others);
                    })};
    if (!expected)
        return rows;
    append(rows, dataRows(
                     view, expected->data, [=](Setup& setup) -> Data& { return expectedOf(setup).data; }, others));
    const auto limit = [&](const QString& label, std::string Expected::*term, const QString& tip) {
        return view.field(label, expected->*term, {}, tip,
                          [=](Setup& setup, const std::string& text) { expectedOf(setup).*term = parseTerm(text); });
    };
    const bool usual = expected->ulp.empty() && expected->rtol.empty() && expected->atol.empty();
    rows.push_back(
        {.kind = Row::Kind::Summary,
         .label = "Tolerance",
         .value = usual ? "usual for the type" : "your own",
         .children = {limit("Relative", &Expected::rtol, "rtol, in |got - want| <= atol + rtol * |want|"),
                      limit("Absolute", &Expected::atol, "atol, in |got - want| <= atol + rtol * |want|"),
                      limit("ULP", &Expected::ulp, "How many neighbouring values may lie between the two.")}});
    return rows;
}

Row flagsRow(const SetupView& view, const Buffer& buffer) {
    const Strings& names = memoryFlagNames();
    Row row = view.choice(
        "Flags", listText(mapped(buffer.flags, [&](MemoryFlag flag) { return names[static_cast<std::size_t>(flag)]; })),
        names, [name = buffer.name](Setup& setup, const std::string& clicked) {
            const auto flag =
                static_cast<MemoryFlag>(std::ranges::find(memoryFlagNames(), clicked) - memoryFlagNames().begin());
            std::vector<MemoryFlag>& flags = bufferNamed(setup, name).flags;
            if (std::erase(flags, flag) > 0)
                return;
            std::erase_if(flags, [&](MemoryFlag other) { return excludeEachOther(flag, other); });
            flags.push_back(flag);
        });
    row.kind = Row::Kind::Toggles;
    row.placeholder = "READ_WRITE";
    return row;
}

} // namespace

Row bufferRow(const SetupView& view, const QString& label, const Buffer& buffer, bool isImage, Rows first) {
    const std::string name = buffer.name;
    const BufferPlan* planned = view.plan ? findNamed(view.plan->buffers, name) : nullptr;
    const std::string type = planned ? planned->storage.type.name : buffer.type.text;
    const std::string shape = buffer.shape.given() ? listText(buffer.shape.terms)
                              : planned            ? describe(planned->storage.shape)
                                                   : "";
    Row row{.kind = Row::Kind::Summary,
            .label = label,
            .value =
                qs(fmt::format("{}{}[{}] · {}{}", label == qs(name) ? "" : name + ": ", type, shape,
                               nameOf(buffer.init.kind), findNamed(view.setup().expect, name) ? " · checked" : "")),
            .tip = planned ? qs(Layout(planned->storage.type).describe()) : QString(),
            .guessed = buffer.shape.guessed && buffer.init.guessed,
            .children = std::move(first)};

    row.children.push_back(
        marked(view.field("Shape", listText(buffer.shape.terms), buffer.init.hasOwnSize() ? "from its data" : "",
                          "Elements; or width, height; or width, height, depth.",
                          [name](Setup& setup, const std::string& text) {
                              bufferNamed(setup, name).shape = parseExtent(text);
                          }),
               buffer.shape.guessed));
    append(row.children, startRows(view, buffer, planned));
    append(row.children, expectRows(view, name, planned));
    if (isImage) {
        row.children.push_back(view.field(
            "Format", buffer.format.text, planned && planned->storage.format ? qs(planned->storage.format->text()) : "",
            "Channel order and channel type.", [name](Setup& setup, const std::string& text) {
                bufferNamed(setup, name).format = {trimmed(text).empty() ? "" : ImageFormat::parse(text).text()};
            }));
        row.children.back().choices = {"RGBA FLOAT",        "RGBA UNORM_INT8", "RGBA UNSIGNED_INT8",
                                       "RGBA SIGNED_INT32", "R FLOAT",         "R UNORM_INT8"};
    } else {
        row.children.push_back(view.field("Type", buffer.type.text, qs(type),
                                          "By default, that of the first parameter that takes it.",
                                          [name](Setup& setup, const std::string& text) {
                                              bufferNamed(setup, name).type = {std::string(trimmed(text))};
                                          }));
    }
    row.children.push_back(flagsRow(view, buffer));
    return row;
}

} // namespace kp
