#include "instrumenter/types.h"

#include "base/text.h"

#include <clang/AST/RecordLayout.h>
#include <fmt/core.h>

#include <numeric>

namespace kp {

PointerReach reachOf(QualType type) {
    switch (type.getCanonicalType().getAddressSpace()) {
    case clang::LangAS::opencl_global: return PointerReach::Global;
    case clang::LangAS::opencl_local: return PointerReach::Local;
    case clang::LangAS::opencl_constant: return PointerReach::Constant;
    case clang::LangAS::opencl_generic: return PointerReach::Generic;
    default: return PointerReach::Private;
    }
}

std::string_view nameOf(PointerReach reach) {
    return std::array{"private", "global", "local", "constant", "generic"}.at(static_cast<std::size_t>(reach));
}

std::string flagOf(PointerReach reach) {
    return "KP_" + upperCase(nameOf(reach));
}

unsigned lanesOf(QualType type) {
    const auto* vector = type->getAs<clang::VectorType>();
    return vector ? vector->getNumElements() : 1;
}

QualType laneTypeOf(QualType type) {
    const auto* vector = type->getAs<clang::VectorType>();
    return vector ? vector->getElementType() : type;
}

bool isFloating(QualType type) {
    return laneTypeOf(type)->isRealFloatingType();
}

bool isNumeric(QualType type) {
    return laneTypeOf(type)->isArithmeticType();
}

bool isAggregate(QualType type) {
    return type->isRecordType() || type->isArrayType();
}

std::string TypeText::nameOf(const clang::Type& type) const {
    if (const auto* vector = dyn_cast<clang::VectorType>(&type))
        return fmt::format("{}{}", of(vector->getElementType()), vector->getNumElements());
    if (const auto* atomic = dyn_cast<clang::AtomicType>(&type))
        return "atomic_" + of(atomic->getValueType());
    if (const auto* enumeration = dyn_cast<clang::EnumType>(&type))
        return of(enumeration->getDecl()->getIntegerType());
    if (const auto* record = dyn_cast<clang::RecordType>(&type)) {
        const clang::RecordDecl* decl = record->getDecl();
        const auto given = m_tags.find(decl);
        if (given == m_tags.end() && !decl->getIdentifier())
            throw CannotProbe{nullptr, "a type that has no name"};
        return fmt::format("{} {}", decl->getKindName().str(),
                           given == m_tags.end() ? decl->getName().str() : given->second);
    }
    const auto* builtin = dyn_cast<clang::BuiltinType>(&type);
    if (!builtin)
        throw CannotProbe{nullptr, fmt::format("the type {}", QualType(&type, 0).getAsString())};
    if (type.isEventT())
        return "kp_event";
    if (type.isBooleanType())
        return "bool";
    if (type.isIntegerType() && m_context.getTypeSize(&type) <= 64)
        return fmt::format(
            "{}{}", type.isUnsignedIntegerType() ? "u" : "",
            std::array{"char", "short", "int", "long"}[std::countr_zero(m_context.getTypeSize(&type) / 8)]);
    return builtin->getName(m_context.getPrintingPolicy()).str();
}

std::string TypeText::declare(QualType type, const std::string& declarator, bool keepsConst) const {
    if (const clang::ArrayType* array = m_context.getAsArrayType(type)) {
        const auto* fixed = dyn_cast<clang::ConstantArrayType>(array);
        return declare(array->getElementType(),
                       fmt::format("{}[{}]", declarator.starts_with('*') ? "(" + declarator + ")" : declarator,
                                   fixed ? std::to_string(fixed->getSize().getZExtValue()) : ""),
                       keepsConst);
    }
    // A variable is private by itself, and a pointer without a space is generic wherever that exists.
    const PointerReach reach = reachOf(type);
    const bool isSaid = reach != PointerReach::Generic && (reach != PointerReach::Private || keepsConst);
    const std::string qualifiers = fmt::format("{}{}{}", isSaid ? fmt::format("__{} ", kp::nameOf(reach)) : "",
                                               keepsConst && type.isConstQualified() ? "const " : "",
                                               type.isVolatileQualified() ? "volatile " : "");
    if (type->isPointerType())
        return declare(type->getPointeeType(), "*" + qualifiers + declarator, true);
    return std::string(trimmed(qualifiers + nameOf(*type) + " " + declarator));
}

std::string TypeText::declaration(QualType type, const std::string& name) const {
    return declare(type.getCanonicalType(), name, false);
}

std::string TypeText::unsignedOf(QualType type) const {
    const std::string name = of(type);
    return name.starts_with('u') ? name : "u" + name;
}

std::uint64_t TypeText::sizeOf(QualType type) const {
    if (m_context.getBaseElementType(type)->isEventT()) { // Ours are smaller than Clang's.
        const auto* array = m_context.getAsConstantArrayType(type);
        return 4 * (array ? m_context.getConstantArrayElementCount(array) : 1);
    }
    return type->isIncompleteType() ? 1 : m_context.getTypeSizeInChars(type).getQuantity();
}

std::uint64_t TypeText::alignmentOf(QualType type) const {
    return type->isIncompleteType() ? 1
                                    : std::min<std::uint64_t>(m_context.getTypeAlignInChars(type).getQuantity(),
                                                              std::bit_ceil(sizeOf(type)));
}

std::uint64_t TypeText::grainOf(QualType type) const {
    type = m_context.getBaseElementType(type);
    const clang::RecordDecl* record = type->getAsRecordDecl();
    if (!record || !record->getDefinition())
        return std::gcd<std::uint64_t>(8, sizeOf(laneTypeOf(type)));
    std::uint64_t grain = std::gcd<std::uint64_t>(8, sizeOf(type));
    for (const clang::FieldDecl* field : record->fields())
        grain = std::gcd(std::gcd(grain, grainOf(field->getType())), m_context.getFieldOffset(field) / 8);
    return grain;
}

void TypeText::addFields(QualType type, std::uint64_t offset, std::vector<Span>& fields) const {
    constexpr std::size_t mostFields = 32;
    const clang::RecordDecl* record = type->getAsRecordDecl();
    if (fields.size() >= mostFields || sizeOf(type) == 0)
        return;
    // A vector or an array often has room that is never used, so any value in it will do.
    if (!record || record->isUnion())
        return fields.push_back({offset, sizeOf(type)});
    for (const clang::FieldDecl* field : record->fields())
        if (!containsText(lowerCase(field->getName().str()), "pad"))
            addFields(field->getType(), offset + m_context.getFieldOffset(field) / 8, fields);
}

std::vector<TypeText::Span> TypeText::fieldsOf(QualType type) const {
    std::vector<Span> fields;
    addFields(type, 0, fields);
    return fields;
}

} // namespace kp
