#include "base/lists.h"
#include "instrumenter/function_writer.h"

namespace kp {
namespace {

QualType valueTypeOf(const Expr& node) {
    return node.getType().getCanonicalType().getUnqualifiedType();
}

} // namespace

Lvalue FunctionWriter::lvalue(const Expr& node) {
    using namespace clang;
    const Expr& inner = *node.IgnoreParens();
    if (const auto* name = dyn_cast<DeclRefExpr>(&inner); name && isa<VarDecl>(name->getDecl())) {
        const auto& variable = *llvm::cast<VarDecl>(name->getDecl());
        const Variable& own = variableFor(variable);
        const PointerReach reach = reachOf(variable.getType());
        return {.text = nameOf(variable),
                .whole = inner.getType(),
                .subject = variable.getNameAsString(),
                .variable = own.isInMemory ? nullptr : &variable,
                .memory = {.origin = own.origin, .reach = reach, .isInside = true},
                .isWholeVariable = true,
                .isHarmless = reach == PointerReach::Constant || (reach == PointerReach::Private && !own.hasMarks)};
    }
    if (const auto* star = dyn_cast<UnaryOperator>(&inner); star && star->getOpcode() == UO_Deref)
        return pointee(value(*star->getSubExpr()), star->getSubExpr()->getType());
    if (const auto* subscript = dyn_cast<ArraySubscriptExpr>(&inner))
        return element(*subscript);
    if (const auto* member = dyn_cast<MemberExpr>(&inner)) {
        const Expr& base = *member->getBase();
        Lvalue place = member->isArrow() ? pointee(value(base), base.getType()) : lvalue(base);
        if (member->getMemberDecl()->getIdentifier())
            place.text += "." + member->getMemberDecl()->getNameAsString();
        place.whole = inner.getType();
        place.isWholeVariable = false;
        return place;
    }
    if (const auto* lanes = dyn_cast<ExtVectorElementExpr>(&inner); lanes && lanes->isGLValue()) {
        const Expr& base = *lanes->getBase();
        Lvalue place = lanes->isArrow() ? pointee(value(base), base.getType()) : lvalue(base);
        llvm::SmallVector<std::uint32_t, 16> picked;
        lanes->getEncodedElementAccess(picked);
        const unsigned none = lanesOf(place.whole); // As the upper half of three lanes has.
        place.lanes = mapped(picked, [&](unsigned lane) {
            if (place.lanes.empty())
                return lane;
            return lane < place.lanes.size() ? place.lanes[lane] : none;
        });
        place.swizzle += "." + lanes->getAccessor().getName().str();
        return place;
    }
    if (const auto* literal = dyn_cast<CompoundLiteralExpr>(&inner); literal && !literal->getType()->isArrayType())
        return temporaryLvalue(carried(*literal->getInitializer()), inner.getType());
    if (const auto* made = dyn_cast<MaterializeTemporaryExpr>(&inner))
        return lvalue(*made->getSubExpr());
    if (inner.isPRValue())
        return temporaryLvalue(carried(inner), inner.getType());
    throw CannotProbe{&node, "a kind of expression that Check does not know"};
}

Lvalue FunctionWriter::temporaryLvalue(const Operand& operand, QualType type) {
    const Operand held = kept(operand, type);
    const std::string origin =
        fmt::format("kp_private_object((size_t)&{}, {}, KP_NOTHING, 0, 0)", held.text, m_types.sizeOf(type));
    return {.text = held.text,
            .whole = type,
            .subject = held.subject,
            .unset = held.unset,
            .memory = {.origin = origin, .isInside = true},
            .isHarmless = true};
}

Lvalue FunctionWriter::pointee(const Operand& pointer, QualType type, const std::string& index) {
    const QualType target = type->getPointeeType();
    if (m_types.alignmentOf(target) < m_types.alignmentOf(target.getCanonicalType()))
        throw CannotProbe{nullptr, "a pointer to a type with a lowered alignment"};
    const std::string at =
        kept({index.empty() ? pointer.text : fmt::format("{} + {}", pointer.text, index)}, type).text;
    return {.text = fmt::format("(*{})", at),
            .whole = target,
            .subject = std::ranges::all_of(pointer.text, isWordCharacter) && !pointer.text.starts_with("kp_")
                           ? pointer.text
                           : "memory",
            .memory = {.origin = pointer.origin,
                       .reach = reachOf(target),
                       .pointer = at,
                       .alignment = m_types.alignmentOf(target)}};
}

Lvalue FunctionWriter::element(const clang::ArraySubscriptExpr& node) {
    const Expr& base = *node.getBase();
    const Expr& index = *node.getIdx();
    const auto* decayed = dyn_cast<CastExpr>(base.IgnoreParens());
    const Expr* array = decayed && decayed->getCastKind() == clang::CK_ArrayToPointerDecay
                            ? decayed->getSubExpr()->IgnoreParens()
                            : nullptr;
    const bool isLane = base.getType()->isVectorType();
    if (!isLane && (!array || isa<clang::StringLiteral, clang::PredefinedExpr>(array))) {
        const Operand pointer = value(base);
        return pointee(pointer, base.getType(), value(index).text);
    }
    Lvalue place = lvalue(isLane ? base : *array);
    if (!place.swizzle.empty())
        throw CannotProbe{&node, "an index into a swizzle"};
    const auto* sized = m_context.getAsConstantArrayType(place.whole);
    const std::uint64_t items = sized ? sized->getSize().getZExtValue() : 0;
    const std::uint64_t length = isLane ? lanesOf(place.whole) : items;
    const std::string at = kept(value(index), index.getType()).text;
    clang::Expr::EvalResult known;
    if (!index.EvaluateAsInt(known, m_context) || known.Val.getInt().isNegative() ||
        known.Val.getInt().getLimitedValue() >= length) {
        place.memory.isInside = false;
        // An array of one or none at the end of a struct stands for any number.
        if (!place.isWholeVariable && (length > 1 || place.memory.pointer.empty()))
            place.memory.rows.emplace_back(at, length);
    }
    if (isLane)
        place.text = fmt::format("(({})&{})",
                                 m_types.of(m_context.getPointerType(m_context.getAddrSpaceQualType(
                                     node.getType().getUnqualifiedType(), place.whole.getAddressSpace()))),
                                 place.text);
    place.text += "[" + at + "]";
    place.whole = isLane ? node.getType() : m_context.getAsArrayType(place.whole)->getElementType();
    place.isWholeVariable = false;
    return place;
}

Operand FunctionWriter::loadRegister(const Lvalue& place, const Expr& node) {
    const Variable& own = m_variables.at(place.variable);
    const bool hasOrigin =
        node.getType()->isPointerType() || node.getType()->isImageType() || node.getType()->isSamplerT();
    Operand operand{place.text + place.swizzle, hasOrigin ? own.origin : "", swizzledMask(own.unset, place.lanes),
                    place.subject};
    if (!node.getType()->isVectorType())
        requireAllSet(operand, node, node.getType());
    return operand;
}

Operand FunctionWriter::storeRegister(const Lvalue& place, Operand operand, const Expr& node) {
    const Variable& own = m_variables.at(place.variable);
    if (own.unset.empty() || !place.lanes.empty())
        requireAnySet(operand, node, node.getType());
    m_code.line("{}{} = {};", place.text, place.swizzle, operand.text);
    if (place.whole->isPointerType())
        m_code.line("{} = {};", own.origin, operand.origin);
    unsigned written = 0;
    for (const unsigned lane : place.lanes)
        written |= 1U << lane;
    if (!own.unset.empty())
        place.lanes.empty() ? m_code.line("{} = {};", own.unset, operand.unset.empty() ? "0" : operand.unset)
                            : m_code.line("{} &= ~{}u;", own.unset, written);
    return {place.text + place.swizzle, place.whole->isPointerType() ? own.origin : "",
            place.lanes.empty() && !operand.unset.empty() ? own.unset : "", operand.subject};
}

Operand FunctionWriter::load(const Lvalue& place, const Expr& node) {
    if (place.variable)
        return loadRegister(place, node);
    const QualType type = valueTypeOf(node);
    Operand operand{temporary(type), {}, swizzledMask(place.unset, place.lanes), place.subject};
    if (place.isHarmless && place.memory.isInside) {
        m_code.line("{} = {}{};", operand.text, place.text, place.swizzle);
    } else {
        const MemoryUse use = useOf(place);
        const std::size_t site = accessSite(node, KP_READ, use);
        const bool isCopied =
            type->isRecordType() && (use.reach == PointerReach::Private || use.reach == PointerReach::Generic);
        m_code.line("if ({}) {{", allowance(use, site, KP_READ));
        const std::string unset = touch(use, site, node, node.getType().isVolatileQualified() ? KP_PEEK : KP_READ);
        if (isCopied) {
            operand.copiedFrom = use.origin;
            operand.copiedAt = use.address;
        } else {
            operand.unset = reportUnlessAnySet(use, site, unset);
        }
        m_code.line("{} = {}{};\n}}", operand.text, place.text, place.swizzle);
    }
    if (type->isPointerType())
        operand.origin = lookUp(operand.text, type);
    return operand;
}

void FunctionWriter::requireFields(const Operand& copy, const Expr& node) {
    const std::size_t site = m_sites.addSite(node, Kind::Read);
    for (const auto [offset, size] : m_types.fieldsOf(node.getType()))
        m_code.line("kp_needs_field(kp->record, {}, kp->item, {}, {} + {}, {});", site, copy.copiedFrom, copy.copiedAt,
                    offset, size);
}

Operand FunctionWriter::store(const Lvalue& place, Operand operand, const Expr& node) {
    if (place.variable)
        return storeRegister(place, std::move(operand), node);
    const QualType type = valueTypeOf(node);
    const PointerReach reach = place.memory.reach;
    const bool inherits = !operand.copiedFrom.empty() && !place.isHarmless &&
                          (reach == PointerReach::Private || reach == PointerReach::Generic);
    // What reaches a buffer is a result, so all of it must have a value.
    if (reach == PointerReach::Global && !operand.copiedFrom.empty())
        requireFields(operand, node);
    else if (reach == PointerReach::Global)
        requireAllSet(operand, node, type);
    else if (!inherits)
        requireAnySet(operand, node, type);
    Operand stored{kept({operand.text}, type).text, operand.origin};
    if (place.isHarmless && place.memory.isInside) {
        m_code.line("{}{} = {};", place.text, place.swizzle, stored.text);
        return stored;
    }
    const MemoryUse use = useOf(place);
    const std::size_t site = accessSite(node, KP_WRITE, use);
    m_code.line("if ({}) {{", allowance(use, site, KP_WRITE));
    touch(use, site, node, KP_WRITE, stored.text);
    if (inherits)
        m_code.line("kp_inherit({}, {}, {}, {}, {});", use.origin, use.address, operand.copiedFrom, operand.copiedAt,
                    m_types.sizeOf(type));
    m_code.line("{}{} = {};\n}}", place.text, place.swizzle, stored.text);
    return stored;
}

std::pair<Operand, Operand> FunctionWriter::modify(const Lvalue& place, const Expr& node,
                                                   const std::function<Operand(Operand)>& change) {
    const QualType type = valueTypeOf(node);
    if (place.variable || (place.isHarmless && place.memory.isInside)) {
        const Operand before = kept(load(place, node), type);
        return {before, store(place, change(before), node)};
    }
    // One access for both halves, so that a bad index is one finding.
    const MemoryUse use = useOf(place);
    const std::size_t site = accessSite(node, KP_READ | KP_WRITE, use);
    const std::string isAllowed = temporary("bool");
    Operand before{.text = temporary(type), .subject = place.subject};
    m_code.line("if (({} = {})) {{", isAllowed, allowance(use, site, KP_READ | KP_WRITE));
    reportUnlessAnySet(use, site, touch(use, site, node, KP_READ | KP_WRITE));
    m_code.line("{} = {}{};\n}}", before.text, place.text, place.swizzle);
    if (type->isPointerType())
        before.origin = lookUp(before.text, type);
    Operand after = change(before);
    use.reach == PointerReach::Global ? requireAllSet(after, node, type) : requireAnySet(after, node, type);
    after = kept(std::move(after), type);
    m_code.line("if ({}) {}{} = {};", isAllowed, place.text, place.swizzle, after.text);
    return {before, after};
}

} // namespace kp
