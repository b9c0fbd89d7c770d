#include "data/type.h"

#include "base/failure.h"
#include "base/lists.h"
#include "base/text.h"

#include <array>

namespace kp {
namespace {

constexpr std::size_t maxFields = 1 << 16;

enum class Unions { LargestMember, EveryMember };

std::string dotted(const std::string& outer, const std::string& inner) {
    return outer.empty() || inner.empty() ? outer + inner : outer + "." + inner;
}

std::string laneName(std::size_t lane, std::size_t lanes) {
    return lanes <= 4 ? std::string(1, "xyzw"[lane]) : fmt::format("s{:x}", lane);
}

void flatten(const Type& type, const std::string& name, std::size_t offset, Unions unions, std::vector<Field>& fields) {
    if (fields.size() > maxFields)
        refuse("An element may hold {} numbers at most. Pass large arrays as buffers of their own.", maxFields);
    switch (type.kind) {
    case Type::Kind::Scalar: fields.push_back({name, type.scalar, offset, type.enumerators}); break;
    case Type::Kind::Vector:
        for (std::size_t lane = 0; lane < type.count; ++lane)
            fields.push_back(
                {dotted(name, laneName(lane, type.count)), type.scalar, offset + lane * sizeOf(type.scalar)});
        break;
    case Type::Kind::Array:
        for (std::size_t item = 0; item < type.count && type.size > 0; ++item) {
            const Type& itemType = type.members.at(0).type;
            flatten(itemType, fmt::format("{}[{}]", name, item), offset + item * itemType.size, unions, fields);
        }
        break;
    case Type::Kind::Struct:
    case Type::Kind::Union:
        for (const Member& member : type.members)
            if (unions == Unions::EveryMember || countsAsField(type, member))
                flatten(member.type, dotted(name, member.name), offset + member.offset, unions, fields);
    }
}

} // namespace

bool countsAsField(const Type& record, const Member& member) {
    return record.kind != Type::Kind::Union ||
           &member == &*std::ranges::max_element(record.members, {}, [](const Member& m) { return m.type.size; });
}

Type vectorType(Scalar scalar, std::size_t lanes) {
    return {.kind = lanes == 1 ? Type::Kind::Scalar : Type::Kind::Vector,
            .name = std::string(nameOf(scalar)) + (lanes == 1 ? "" : std::to_string(lanes)),
            .size = sizeOf(scalar) * (lanes == 3 ? 4 : lanes),
            .scalar = scalar,
            .count = lanes};
}

std::optional<Type> builtinType(std::string_view name) {
    const std::string spelling = replaced(join(splitWords(name), " "), "unsigned ", "u");
    const std::string base = spelling.substr(0, spelling.find_first_of("123456789"));
    const std::string lanes = spelling.substr(base.size());
    const std::optional<Scalar> scalar = scalarNamed(base);
    if (!scalar || !contains(std::array{"", "2", "3", "4", "8", "16"}, lanes))
        return std::nullopt;
    return vectorType(*scalar, parseCount(lanes).value_or(1));
}

Layout::Layout(Type type) : m_type(std::move(type)) {
    flatten(m_type, "", 0, Unions::LargestMember, m_fields);
    flatten(m_type, "", 0, Unions::EveryMember, m_columns);
    if (m_fields.empty())
        refuse("The type {} holds no numbers.", m_type.name);
    std::size_t used = 0;
    for (const Field& field : m_fields) {
        used += sizeOf(field.scalar);
        m_uniform = m_uniform && field.scalar == m_fields.front().scalar;
    }
    m_padded = used != m_type.size;
}

bool Layout::hasFloats() const {
    return std::ranges::any_of(m_fields, isFloating, &Field::scalar);
}

std::string Layout::describe() const {
    constexpr std::size_t maxLines = 40;
    Strings lines{fmt::format("{}, {}", m_type.name, counted(size(), "byte"))};
    std::size_t end = 0;
    const auto padTo = [&](std::size_t offset) {
        if (offset > end)
            lines.push_back(fmt::format("at {}: {} of padding", end, counted(offset - end, "byte")));
    };
    for (const Field& field : m_columns) {
        if (lines.size() > maxLines)
            return join(lines, "\n") + "\n…";
        padTo(field.offset);
        if (!field.name.empty())
            lines.push_back(fmt::format("at {}: {} {}", field.offset, nameOf(field.scalar), field.name));
        end = std::max(end, field.offset + sizeOf(field.scalar));
    }
    padTo(size());
    return join(lines, "\n");
}

std::string cellName(std::string_view buffer, std::uint64_t element, const Field& field) {
    const bool needsDot = !field.name.empty() && !field.name.starts_with('[');
    return fmt::format("{}[{}]{}{}", buffer, element, needsDot ? "." : "", field.name);
}

std::uint64_t product(const Sizes& sizes) {
    std::uint64_t result = 1;
    for (const std::uint64_t size : sizes)
        if (__builtin_mul_overflow(result, size, &result))
            refuse("{} is too large to count.", describe(sizes));
    return result;
}

std::string describe(const Sizes& sizes) {
    return join(mapped(sizes, [](std::uint64_t size) { return std::to_string(size); }), " × ");
}

std::string describe(const Type& type, const Sizes& shape) {
    return fmt::format("{}[{}]", type.name, describe(shape));
}

} // namespace kp
