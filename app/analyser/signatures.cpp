#include "analyser/signatures.h"

#include "analyser/image_calls.h"
#include "base/lists.h"

namespace kp {
namespace {

std::optional<Scalar> scalarOf(CXType type) {
    const auto size = static_cast<std::size_t>(clang_Type_getSizeOf(type));
    if (type.kind == CXType_Pointer || (type.kind >= CXType_Bool && type.kind <= CXType_ULongLong))
        return size <= 8 ? std::optional(integerOfSize(size, false)) : std::nullopt;
    if (type.kind >= CXType_Char_S && type.kind <= CXType_LongLong)
        return size <= 8 ? std::optional(integerOfSize(size, true)) : std::nullopt;
    switch (type.kind) {
    case CXType_Half:
    case CXType_Float16: return Scalar::Half;
    case CXType_Float: return Scalar::Float;
    case CXType_Double: return Scalar::Double;
    default: return std::nullopt;
    }
}

/// Turns Clang's types into ours, refusing those that hold no plain data.
class TypeReader {
public:
    Type read(CXType written) {
        if (++m_visited > 100000)
            refuse("its type is nested too deeply");
        CXType type = clang_getCanonicalType(written);
        if (type.kind == CXType_Atomic)
            type = clang_getCanonicalType(clang_Type_getValueType(type));
        const long long size = clang_Type_getSizeOf(type);
        if (size < 0)
            refuse("its type, {}, is not defined", take(clang_getTypeSpelling(type)));
        if (const auto scalar = scalarOf(type))
            return vectorType(*scalar);
        if (isVector(type))
            return vectorType(read(clang_getElementType(type)).scalar, clang_getNumElements(type));
        if (type.kind == CXType_Enum)
            return readEnum(clang_getTypeDeclaration(type));
        if (type.kind == CXType_Record)
            return readRecord(type, size);
        if (type.kind != CXType_ConstantArray)
            refuse("a host cannot pass its type, {}", take(clang_getTypeSpelling(type)));

        Type item = read(clang_getArrayElementType(type));
        const auto count = static_cast<std::size_t>(clang_getArraySize(type));
        std::string name = item.name;
        name.insert(std::min(name.find('['), name.size()), fmt::format("[{}]", count));
        return {Type::Kind::Array, name, static_cast<std::size_t>(size), item.scalar, count, {{"", 0, item}}};
    }

private:
    static std::string spellingOf(CXCursor declaration) {
        const std::string name = take(clang_getTypeSpelling(clang_getCursorType(declaration)));
        return containsText(name, "(") ? splitWords(name).front() : name; // "struct (unnamed at ...)"
    }

    Type readEnum(CXCursor declaration) {
        Type type = read(clang_getEnumDeclIntegerType(declaration));
        type.name = spellingOf(declaration);
        for (const CXCursor& constant : childrenOf(declaration))
            if (constant.kind == CXCursor_EnumConstantDecl)
                type.enumerators.push_back({nameOf(constant), clang_getEnumConstantDeclValue(constant)});
        return type;
    }

    Type readRecord(CXType type, long long size) {
        const CXCursor declaration = clang_getTypeDeclaration(type);
        if (clang_isInvalidDeclaration(declaration))
            refuse("its type, {}, has errors", spellingOf(declaration));
        Type record{declaration.kind == CXCursor_UnionDecl ? Type::Kind::Union : Type::Kind::Struct,
                    spellingOf(declaration), static_cast<std::size_t>(size)};
        for (const CXCursor& field : fieldsOf(type)) {
            const std::string name = replacedWord(nameOf(field), mainAlias, "main");
            record.members.push_back({isIdentifier(name) ? name : "",
                                      static_cast<std::size_t>(clang_Cursor_getOffsetOfField(field) / 8),
                                      read(clang_getCursorType(field))});
        }
        return record;
    }

    int m_visited = 0;
};

Space spaceOf(CXType pointee) {
    const std::string spelling = take(clang_getTypeSpelling(pointee));
    return containsText(spelling, "__local ")      ? Space::Local
           : containsText(spelling, "__constant ") ? Space::Constant
                                                   : Space::Global;
}

void describeImage(CXType type, Parameter& parameter) {
    const Strings words = splitWords(take(clang_getTypeSpelling(type)));
    parameter.space = Space::Image;
    parameter.type = {.name = words.back(), .size = 0};
    parameter.isRead = !contains(words, "__write_only");
    parameter.isWritten = !contains(words, "__read_only");
    const Strings plain{"image1d_t", "image2d_t", "image3d_t"};
    if (!contains(plain, words.back()))
        refuse("Kernelpad makes 1-D, 2-D and 3-D images, but not {}", words.back());
    parameter.imageDimensions = words.back()[5] - '0';
}

Parameter readParameter(CXCursor cursor, CXType type, unsigned position) {
    Parameter parameter{.name = nameOf(cursor)};
    if (parameter.name.empty())
        parameter.name = fmt::format("arg{}", position);
    try {
        if (isImage(type)) {
            describeImage(type, parameter);
        } else if (type.kind == CXType_OCLSampler) {
            parameter.space = Space::Sampler;
            parameter.type = {.name = "sampler_t", .size = 0};
        } else if (type.kind == CXType_Pointer) {
            const CXType pointee = clang_getPointeeType(type);
            parameter.space = spaceOf(pointee);
            parameter.isWritten = parameter.space != Space::Constant && !clang_isConstQualifiedType(pointee);
            parameter.isVoid =
                pointee.kind == CXType_Void || (pointee.kind == CXType_Record && clang_Type_getSizeOf(pointee) < 0);
            if (!parameter.isVoid)
                parameter.type = Layout(TypeReader().read(pointee)).type();
        } else {
            parameter.type = Layout(TypeReader().read(type)).type();
        }
        if (clang_isInvalidDeclaration(cursor))
            refuse("its declaration has an error");
    } catch (const Failure& failure) {
        parameter.problem = failure.message.text;
    }
    return parameter;
}

/// libclang does not expose OpenCL's attributes, but prints them with their values worked out.
Sizes requiredGroupOf(CXCursor kernel) {
    constexpr std::string_view attribute = "reqd_work_group_size(";
    const std::string text = printed(kernel, false);
    const std::size_t start = text.find(attribute);
    if (start == std::string::npos)
        return {};
    const std::string list = text.substr(start + attribute.size(), text.find(')', start) - start - attribute.size());
    return mapped(split(list, ','), [](const std::string& size) { return parseCount(trimmed(size)).value_or(1); });
}

} // namespace

Type typeOf(CXType type) {
    return TypeReader().read(type);
}

bool isKernel(CXCursor function) {
    if (clang_Cursor_isNull(bodyOf(function)))
        return false;

    const Strings words = splitWords(printed(function, false));
    return contains(words, "kernel") || contains(words, "__kernel");
}

std::vector<Signature> signaturesOf(const Unit& unit) {
    std::vector<Signature> kernels;
    for (const CXCursor& function : unit.declarations()) {
        if (!isKernel(function))
            continue;
        const Location where = locationOf(clang_getCursorLocation(function));
        Signature kernel{
            replacedWord(nameOf(function), mainAlias, "main"), where.file, where.line, {}, requiredGroupOf(function)};
        // Only the function's canonical type has array parameters as the pointers that they are.
        const CXType type = canonicalTypeOf(function);
        for (unsigned index = 0; static_cast<int>(index) < clang_Cursor_getNumArguments(function); ++index)
            kernel.parameters.push_back(
                readParameter(clang_Cursor_getArgument(function, index), clang_getArgType(type, index), index));
        for (unsigned index = 0; index < kernel.parameters.size(); ++index)
            if (kernel.parameters[index].space == Space::Image)
                kernel.parameters[index].pixels = pixelsOfParameter(function, index);
        kernels.push_back(std::move(kernel));
    }
    return kernels;
}

std::vector<Type> namedTypesOf(const Unit& unit) {
    std::vector<Type> types;
    for (const CXCursor& declaration : unit.declarations()) {
        const bool isRecord = declaration.kind == CXCursor_StructDecl || declaration.kind == CXCursor_UnionDecl;
        if (!isRecord && declaration.kind != CXCursor_TypedefDecl)
            continue;
        try {
            types.push_back(TypeReader().read(clang_getCursorType(declaration)));
            if (!isRecord)
                types.back().name = nameOf(declaration);
        } catch (const Failure&) {
            continue; // Not a type that a buffer can have.
        }
    }
    return types;
}

} // namespace kp
