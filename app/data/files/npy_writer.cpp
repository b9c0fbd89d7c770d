#include "base/failure.h"
#include "data/files/npy.h"

namespace kp {
namespace {

std::string tupleText(const Sizes& axes) {
    return "(" + replaced(describe(axes), " ×", ",") + (axes.size() == 1 ? ",)" : ")");
}

std::string typeText(const Type& type, Sizes& axes);

void addMembers(const Type& record, Strings& entries) {
    for (const Member& member : record.members) {
        if (!countsAsField(record, member))
            continue;
        if (member.name.empty()) {
            addMembers(member.type, entries);
            continue;
        }
        Sizes axes;
        const std::string type = typeText(member.type, axes);
        entries.push_back(fmt::format("('{}', {}{})", member.name, type, axes.empty() ? "" : ", " + tupleText(axes)));
    }
}

/// NumPy's description of the items of `type`; its lanes and array lengths are added to `axes`.
std::string typeText(const Type& type, Sizes& axes) {
    if (type.kind == Type::Kind::Vector || type.kind == Type::Kind::Array)
        axes.push_back(type.count);
    if (type.kind == Type::Kind::Array)
        return typeText(type.members.at(0).type, axes);
    if (type.isRecord()) {
        Strings entries;
        addMembers(type, entries);
        return "[" + join(entries, ", ") + "]";
    }
    return fmt::format("'<{}{}'",
                       isFloating(type.scalar) ? 'f'
                       : isSigned(type.scalar) ? 'i'
                                               : 'u',
                       sizeOf(type.scalar));
}

} // namespace

void writeNpy(const Elements& elements, const std::function<void(std::string_view)>& write) {
    Sizes axes(elements.shape().rbegin(), elements.shape().rend());
    const std::string type = typeText(elements.layout().type(), axes);
    std::string header = fmt::format("{{'descr': {}, 'fortran_order': False, 'shape': {}, }}", type, tupleText(axes));

    // Version 1 is the most widely read, but holds only a short header in ASCII.
    const bool plain = header.size() < 65000 && std::ranges::none_of(header, [](char c) { return c & 0x80; });
    const std::size_t lengthSize = plain ? 2 : 4;
    header.append(63 - (8 + lengthSize + header.size()) % 64, ' ').push_back('\n');
    std::string start = std::string(npyMagic) + (plain ? '\1' : '\3') + '\0';
    for (std::size_t byte = 0; byte < lengthSize; ++byte)
        start.push_back(static_cast<char>(header.size() >> 8 * byte));
    write(start + header);
    for (const Range& piece : elements.pieces())
        write(asText(withoutPadding(elements.layout(), elements.read(piece))));
}

} // namespace kp
