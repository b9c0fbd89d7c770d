#pragma once

#include "data/scalar.h"

#include <string>
#include <vector>

namespace kp {

struct Member;

struct Enumerator {
    std::string name;
    std::int64_t value = 0;

    bool operator==(const Enumerator&) const = default;
};

/// An OpenCL C type, laid out as the device lays it out.
struct Type {
    enum class Kind { Scalar, Vector, Array, Struct, Union };

    Kind kind = Kind::Scalar;
    std::string name = "uchar";
    std::size_t size = 1;
    Scalar scalar = Scalar::UChar; ///< Of a scalar, or of a vector's lanes.
    std::size_t count = 1;         ///< Lanes of a vector, items of an array.
    std::vector<Member> members;   ///< An array has one, which describes its items.
    std::vector<Enumerator> enumerators;

    bool isRecord() const { return kind == Kind::Struct || kind == Kind::Union; }
    bool operator==(const Type&) const = default;
};

struct Member {
    std::string name; ///< Empty for an anonymous struct or union.
    std::size_t offset = 0;
    Type type;

    bool operator==(const Member&) const = default;
};

/// Whether the member is among the record's numbers: a union counts as its largest member, the first on a tie.
bool countsAsField(const Type& record, const Member& member);

Type vectorType(Scalar scalar, std::size_t lanes = 1);
/// "float", "uchar16", "unsigned int" and the like.
std::optional<Type> builtinType(std::string_view name);

/// One scalar inside an element.
struct Field {
    std::string name; ///< Such as "pos.x" or "w[2]"; empty if the element is a scalar.
    Scalar scalar = Scalar::UChar;
    std::size_t offset = 0;
    std::vector<Enumerator> enumerators;

    bool operator==(const Field&) const = default;
};

/// A type seen as a flat list of scalars: the form that tables, files and matching work with.
class Layout {
public:
    explicit Layout(Type type = {});

    const Type& type() const { return m_type; }
    std::size_t size() const { return m_type.size; }
    /// In declaration order; see countsAsField() for unions.
    const std::vector<Field>& fields() const { return m_fields; }
    /// As fields(), but with every member of each union.
    const std::vector<Field>& columns() const { return m_columns; }
    /// Whether all fields are of one scalar type.
    bool isUniform() const { return m_uniform; }
    bool hasPadding() const { return m_padded; }
    bool hasFloats() const;
    /// Offsets, sizes and padding, one line each.
    std::string describe() const;

private:
    Type m_type;
    std::vector<Field> m_fields;
    std::vector<Field> m_columns;
    bool m_uniform = true;
    bool m_padded = false;
};

/// "data[3]", or "data[3].pos.x".
std::string cellName(std::string_view buffer, std::uint64_t element, const Field& field);

/// One to three extents, x first.
using Sizes = std::vector<std::uint64_t>;

/// Refuses a product beyond 64 bits.
std::uint64_t product(const Sizes& sizes);
/// "640 × 480".
std::string describe(const Sizes& sizes);
/// "float[640 × 480]".
std::string describe(const Type& type, const Sizes& shape);

} // namespace kp
