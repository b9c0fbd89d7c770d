#include "analyser/sketching/lowering.h"

#include "base/lists.h"

// What can be read, assigned or pointed at: variables, cells of arrays and buffers, and their parts.

namespace kp {
namespace {

using Op = Sketch::Op;

/// The lanes that a name such as "xy", "s0f" or "lo" selects.
std::vector<Sketch> lanesNamed(std::string_view name, long long lanes) {
    const long long half = (lanes + 1) / 2;
    const std::map<std::string_view, std::pair<long long, long long>> halves{
        {"lo", {0, 1}}, {"hi", {half, 1}}, {"even", {0, 2}}, {"odd", {1, 2}}};
    std::vector<Sketch> numbers;
    if (const auto found = halves.find(name); found != halves.end()) {
        const auto [first, step] = found->second;
        for (long long lane = 0; lane < half; ++lane)
            numbers.push_back(constant(static_cast<double>(first + lane * step)));
        return numbers;
    }
    const std::string letters = lowerCase(name);
    const bool isNumbered = letters.starts_with('s');
    for (const char letter : letters.substr(isNumbered ? 1 : 0))
        numbers.push_back(constant(static_cast<double>(isNumbered ? std::string_view("0123456789abcdef").find(letter)
                                                                  : std::string_view("xyzwrgba").find(letter) % 4)));
    return numbers;
}

/// Unknown in a union, whose members share their bytes.
Sketch numberOfMember(CXCursor member, CXType record) {
    const Cursors fields = fieldsOf(record);
    const auto found = std::ranges::find_if(fields, [&](CXCursor field) { return clang_equalCursors(field, member); });
    if (found == fields.end() || clang_getTypeDeclaration(record).kind == CXCursor_UnionDecl)
        return {};
    return constant(static_cast<double>(found - fields.begin()));
}

Sketch selected(const Sketch& whole, const std::vector<Sketch>& parts) {
    const auto values = mapped(parts, [&](const Sketch& part) { return applied(Op::Part, whole, part); });
    return values.size() == 1 ? values[0] : sketch(Op::Compose, values);
}

bool isPointer(CXCursor cursor) {
    return canonicalTypeOf(cursor).kind == CXType_Pointer;
}

} // namespace

Sketch Lowering::reference(CXCursor cursor) {
    const CXCursor declaration = clang_getCursorReferenced(cursor);
    if (declaration.kind == CXCursor_EnumConstantDecl)
        return constant(static_cast<double>(clang_getEnumConstantDeclValue(declaration)));
    if (declaration.kind != CXCursor_VarDecl)
        return sketch(Op::Get, {}, variable(declaration));
    if (isArray(canonicalTypeOf(declaration)))
        return array(declaration);
    if (clang_getCursorSemanticParent(declaration).kind == CXCursor_FunctionDecl)
        return sketch(Op::Get, {}, variable(declaration));
    // A sampler has no value of its own, but the number that it is made from has.
    const Cursors sources = childrenOf(clang_Cursor_getVarDeclInitializer(declaration));
    const bool isSampler = canonicalTypeOf(declaration).kind == CXType_OCLSampler && !sources.empty();
    return evaluated(isSampler ? sources[0] : declaration);
}

Sketch Lowering::array(CXCursor declaration) {
    constexpr std::size_t mostItems = 64;
    const auto [entry, isNew] =
        m_arrayNumbers.try_emplace(startOf(declaration) + clang_hashCursor(declaration), m_arrays);
    m_arrays += isNew;
    const bool isLocal = containsText(take(clang_getTypeSpelling(canonicalTypeOf(declaration))), "__local");
    Sketch node = sketch(isLocal ? Op::LocalArray : Op::Array, {constant(sizeOfValue(declaration))}, entry->second);
    const CXCursor initial = clang_Cursor_getVarDeclInitializer(declaration);
    if (clang_getCursorSemanticParent(declaration).kind == CXCursor_FunctionDecl || clang_Cursor_isNull(initial))
        return node;
    if (const Cursors items = childrenOf(initial);
        items.size() <= mostItems && !items.empty() && isIntegral(canonicalTypeOf(items[0])))
        append(node.operands, mapped(items, evaluated));
    return node;
}

Sketch Lowering::initialiserList(CXCursor list, const Cursors& items) {
    const CXType type = canonicalTypeOf(list);
    const auto isDesignated = [&](CXCursor item) { return between(startOf(item), endOf(item)).starts_with('.'); };
    if (std::ranges::any_of(items, isDesignated))
        return sketch(Op::Unknown, lowerAll(items));
    Sketch whole{Op::Compose};
    Sketch saves{Op::Sequence};
    for (const CXCursor& item : items) {
        const CXType itemType = canonicalTypeOf(item);
        if (!isVector(type) || !isVector(itemType)) {
            whole.operands.push_back(converted(lower(item), itemType, type));
            continue;
        }
        saves.operands.push_back(withSaved(lower(item), [&](const Sketch& vector) {
            for (long long lane = 0; lane < clang_getNumElements(itemType); ++lane)
                whole.operands.push_back(applied(Op::Part, vector, constant(static_cast<double>(lane))));
            return Sketch();
        }));
    }
    saves.operands.push_back(std::move(whole));
    return saves;
}

std::optional<CXCursor> Lowering::wholeOf(CXCursor place) const {
    const Cursors children = childrenOf(place);
    if (isPart(place))
        return children[0];
    if (place.kind != CXCursor_ArraySubscriptExpr || children.size() != 2)
        return std::nullopt;
    const CXCursor indexed = withoutWrappers(children[0]);
    const CXType type = canonicalTypeOf(indexed);
    if (isVector(type) || (isArray(type) && wholeOf(indexed)))
        return indexed;
    return std::nullopt;
}

std::vector<Sketch> Lowering::partsOf(CXCursor place) {
    const Cursors children = childrenOf(place);
    if (place.kind == CXCursor_ArraySubscriptExpr)
        return {lower(children[1])};
    CXType whole = canonicalTypeOf(children[0]);
    if (whole.kind == CXType_Pointer)
        whole = clang_getPointeeType(whole);
    if (place.kind == CXCursor_MemberRefExpr)
        return {numberOfMember(clang_getCursorReferenced(place), whole)};
    const std::string_view access = between(endOf(children[0]), endOf(place));
    return lanesNamed(access.substr(access.find_last_of(".>") + 1), clang_getNumElements(whole));
}

Sketch Lowering::read(CXCursor place) {
    if (isArray(canonicalTypeOf(place)))
        return addressOf(place);
    const std::function<Sketch(CXCursor)> valueOf = [&](CXCursor part) {
        const std::optional<CXCursor> whole = wholeOf(part);
        if (!whole)
            return sketch(Op::Load, {addressOf(part)}, sizeOfValue(part));
        Sketch value = isArray(canonicalTypeOf(*whole)) ? valueOf(*whole) : lower(*whole);
        if (isPointer(*whole))
            value = sketch(Op::Load, {std::move(value)}, elementSizeOf(canonicalTypeOf(*whole)));
        std::vector<Sketch> parts = partsOf(part);
        if (parts.size() == 1)
            return applied(Op::Part, std::move(value), std::move(parts[0]));
        return withSaved(std::move(value), [&](const Sketch& saved) { return selected(saved, parts); });
    };
    return valueOf(place);
}

Sketch Lowering::assign(CXCursor place, const Change& change) {
    place = withoutWrappers(place);
    if (place.kind == CXCursor_DeclRefExpr) {
        const CXCursor declaration = clang_getCursorReferenced(place);
        const Sketch value = sketch(Op::Get, {}, variable(declaration));
        Sketch set = applied(Op::Set, change(value));
        set.value = value.value;
        if (clang_Cursor_hasVarDeclGlobalStorage(declaration) != 1)
            return set;
        // Other functions can reach a pointer from here on.
        return applied(Op::Sequence, std::move(set), applied(Op::Unknown, value), value);
    }
    const std::optional<CXCursor> whole = wholeOf(place);
    if (!whole)
        return assignAt(addressOf(place), sizeOfValue(place), change);
    const auto result = static_cast<double>(m_variableCount++);
    const Change changeParts = [&](Sketch old) {
        if (old.op == Op::Compose) // Lanes of lanes would copy it again and again.
            return withSaved(std::move(old), changeParts);
        const std::vector<Sketch> parts = partsOf(place);
        Sketch changed = sketch(Op::Set, {change(selected(old, parts))}, result);
        for (std::size_t index = 0; index < parts.size(); ++index) {
            Sketch value = sketch(Op::Get, {}, result);
            if (parts.size() > 1)
                value = applied(Op::Part, std::move(value), constant(static_cast<double>(index)));
            old = applied(Op::WithPart, std::move(old), parts[index], std::move(value));
        }
        return applied(Op::Sequence, std::move(changed), std::move(old));
    };
    Sketch assignment = isPointer(*whole) ? assignAt(lower(*whole), elementSizeOf(canonicalTypeOf(*whole)), changeParts)
                                          : assign(*whole, changeParts);
    return applied(Op::Sequence, std::move(assignment), sketch(Op::Get, {}, result));
}

Sketch Lowering::assignAt(Sketch address, double size, const Change& change) {
    // Working the address out may have effects: *p++ += 1.
    return withSaved(std::move(address), [&](const Sketch& saved) {
        Sketch store = applied(Op::Store, saved, change(sketch(Op::Load, {saved}, size)));
        store.value = size;
        return store;
    });
}

Sketch Lowering::addressOf(CXCursor place) {
    place = withoutWrappers(place);
    const Cursors children = childrenOf(place);
    if (const std::optional<CXCursor> whole = wholeOf(place)) {
        // A part lies within its element. Where in a variable it lies is not followed.
        Sketch address = isPointer(*whole) ? lower(*whole) : addressOf(*whole);
        if (address.op == Op::Address)
            address = sketch(Op::Offset, {std::move(address), {}}, 1);
        return applied(Op::Sequence, sketch(Op::Unknown, partsOf(place)), std::move(address));
    }
    if (place.kind == CXCursor_ArraySubscriptExpr && children.size() == 2)
        return sketch(Op::Offset, lowerAll(children), sizeOfValue(place));
    if (place.kind == CXCursor_UnaryOperator && m_text[startOf(place)] == '*')
        return lower(children.at(0));
    if (place.kind != CXCursor_DeclRefExpr)
        return sketch(Op::Unknown, lowerAll(children));
    Sketch value = reference(place);
    if (value.op == Op::Get)
        value.op = Op::Address;
    return value;
}

} // namespace kp
