#pragma once

#include "instrumenter/clang_names.h"
#include "protocol/signature.h"

#include <map>

namespace kp {

/// The address space of a place, as far as the source tells it.
enum class PointerReach { Private, Global, Local, Constant, Generic };

PointerReach reachOf(QualType type);
/// "global".
std::string_view nameOf(PointerReach reach);
/// The runtime's constant for it.
std::string flagOf(PointerReach reach);

/// 1 for a scalar.
unsigned lanesOf(QualType type);
/// The type itself, for a scalar.
QualType laneTypeOf(QualType type);
bool isFloating(QualType type);
/// A scalar or a vector of numbers.
bool isNumeric(QualType type);
bool isAggregate(QualType type);

/// Spells types as any driver reads them, with no typedef of the user's: one may be hidden where it is needed.
class TypeText {
public:
    explicit TypeText(const clang::ASTContext& context) : m_context(context) {}

    /// For a struct, a union or an enum that has none.
    void giveTag(const clang::TagDecl& type, std::string tag) { m_tags[&type] = std::move(tag); }

    /// Of a value: without its qualifiers and its address space.
    std::string of(QualType type) const { return declaration(type.getCanonicalType().getUnqualifiedType(), ""); }
    /// With the address space and volatile, but without const.
    std::string declaration(QualType type, const std::string& name) const;
    /// "uint4" for int4.
    std::string unsignedOf(QualType type) const;

    std::uint64_t sizeOf(QualType type) const;
    std::uint64_t alignmentOf(QualType type) const;
    /// A power of two that divides the size and the offset of every scalar in it.
    std::uint64_t grainOf(QualType type) const;

    struct Span {
        std::uint64_t offset = 0;
        std::uint64_t size = 0;
    };
    /// The scalars of a struct that a copy of it needs, up to a limit. A union counts as one.
    std::vector<Span> fieldsOf(QualType type) const;

private:
    std::string nameOf(const clang::Type& type) const;
    std::string declare(QualType type, const std::string& declarator, bool keepsConst) const;
    void addFields(QualType type, std::uint64_t offset, std::vector<Span>& fields) const;

    const clang::ASTContext& m_context;
    std::map<const clang::TagDecl*, std::string> m_tags;
};

} // namespace kp
