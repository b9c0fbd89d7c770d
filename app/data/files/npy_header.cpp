#include "base/failure.h"
#include "base/text.h"
#include "data/files/npy.h"

#include <bit>

namespace kp {
namespace {

constexpr std::size_t maxHeaderLength = 1 << 22;
constexpr std::size_t maxNpyFields = 1 << 18;
constexpr std::size_t maxNameLength = 255;
constexpr std::size_t maxItemSize = 1 << 30;
constexpr std::size_t maxDimensions = 64; ///< As in NumPy.

[[noreturn]] void refuseHeader() {
    refuse("Its .npy header is damaged.");
}

/// A Python literal: a string or bare word in `text`, or a list, tuple or dictionary (keys and values in turn).
struct Literal {
    std::string text;
    std::vector<Literal> items;

    const Literal& valueOf(std::string_view key) const {
        for (std::size_t index = 0; index + 1 < items.size(); index += 2)
            if (items[index].text == key)
                return items[index + 1];
        refuseHeader();
    }
};

Literal takeLiteral(std::string_view& rest, int depth) {
    rest = trimmed(rest);
    if (rest.empty() || depth > 64)
        refuseHeader();
    Literal literal;
    const char first = rest.front();
    if (const std::size_t bracket = std::string_view("([{").find(first); bracket != std::string_view::npos) {
        for (rest = trimmed(rest.substr(1)); !rest.starts_with(")]}"[bracket]);) {
            literal.items.push_back(takeLiteral(rest, depth + 1));
            rest = trimmed(rest.substr(rest.starts_with(',') || rest.starts_with(':')));
        }
        rest = trimmed(rest.substr(1));
        return literal;
    }
    const bool quoted = first == '\'' || first == '"';
    const std::size_t end = quoted ? rest.find(first, 1) : rest.find_first_of(",:)]} ");
    if (end == 0 || end == std::string_view::npos)
        refuseHeader();
    literal.text = rest.substr(quoted, end - quoted);
    rest = trimmed(rest.substr(end + quoted));
    return literal;
}

Sizes axesOf(const Literal& tuple) {
    Sizes axes;
    for (const Literal& item : tuple.items) {
        const auto size = parseCount(replaced(item.text, "L", ""));
        if (!size || axes.size() == maxDimensions)
            refuseHeader();
        axes.push_back(*size);
    }
    return axes;
}

void addScalars(const std::string& code, const std::string& member, NpyHeader& header) {
    const char kind = code.size() > 2 ? code[1] : '?';
    const std::size_t size = code.size() > 2 ? parseCount(code.substr(2)).value_or(0) : 0;
    if (kind == 'V' && size < (1 << 24)) {
        header.itemSize += size;
        return;
    }
    const std::size_t parts = kind == 'c' ? 2 : 1;
    const std::size_t each = size / parts;
    const bool floating = kind == 'f' || kind == 'c';
    if ((!floating && kind != 'i' && kind != 'u' && kind != 'b') || !std::has_single_bit(size) || each > 8 ||
        (floating && each < 2))
        refuse("The NumPy type {} has no equal in OpenCL. Convert the array with astype().", inQuotes(code));
    const Scalar scalar = !floating   ? integerOfSize(each, kind == 'i')
                          : each == 2 ? Scalar::Half
                          : each == 4 ? Scalar::Float
                                      : Scalar::Double;
    for (std::size_t part = 0; part < parts; ++part, header.itemSize += each)
        header.fields.push_back({member, scalar, code[0] == '>', header.itemSize});
}

void addFields(const Literal& type, const std::string& member, NpyHeader& header) {
    if (!type.text.empty())
        return addScalars(type.text, member, header);
    for (const Literal& field : type.items) {
        if (field.items.size() < 2)
            refuseHeader();
        // A field with a title has both in a tuple.
        const std::string& name = field.items[0].items.empty() ? field.items[0].text : field.items[0].items.back().text;
        if (name.size() > maxNameLength)
            refuseHeader();
        const std::uint64_t repeats = field.items.size() > 2 ? product(axesOf(field.items[2])) : 1;
        if (repeats == 0)
            continue;
        // A field is read once and then copied, so that the work is no greater than the result.
        const std::size_t first = header.fields.size();
        const std::size_t start = header.itemSize;
        addFields(field.items[1], member.empty() ? name : member, header);
        const std::size_t count = header.fields.size() - first;
        if (count == 1 && name.starts_with("padding"))
            header.fields.back().mayBePadding = true;
        const std::size_t size = header.itemSize - start;
        if (repeats > maxNpyFields || first + count * repeats > maxNpyFields || start + size * repeats > maxItemSize)
            refuse("Its structured type has too many fields.");
        for (std::size_t index = first; index < first + count * (repeats - 1); ++index) {
            header.fields.push_back(header.fields[index]);
            header.fields.back().offset += size;
        }
        header.itemSize = start + size * repeats;
    }
}

} // namespace

NpyHeader readNpyHeader(const ByteSource& file) {
    const std::string start = file.text(0, std::min<std::uint64_t>(12, file.size));
    if (start.size() < 12 || !start.starts_with(npyMagic))
        refuse("It does not begin as a .npy file does. Write it with numpy.save().");
    const bool shortLength = start[6] == 1;
    const std::byte* lengthField = &asBytes(start)[8];
    const std::uint64_t length = shortLength ? loadAs<std::uint16_t>(lengthField) : loadAs<std::uint32_t>(lengthField);
    NpyHeader header{.dataOffset = (shortLength ? 10 : 12) + length};
    if (header.dataOffset > file.size || length > maxHeaderLength)
        refuseHeader();

    const std::string text = file.text(header.dataOffset - length, length);
    std::string_view rest = text;
    const Literal dictionary = takeLiteral(rest, 0);
    addFields(dictionary.valueOf("descr"), "", header);
    header.structured = dictionary.valueOf("descr").text.empty();
    header.fortranOrder = dictionary.valueOf("fortran_order").text == "True";
    header.axes = axesOf(dictionary.valueOf("shape"));

    const std::uint64_t bytes = product({product(header.axes), header.itemSize});
    if (bytes == 0 || header.fields.empty())
        refuse("The array is empty.");
    if (bytes > file.size - header.dataOffset)
        refuse("It is cut short: the header promises {}, and {} follow.", counted(bytes, "byte"),
               file.size - header.dataOffset);
    return header;
}

} // namespace kp
