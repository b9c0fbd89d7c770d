#include "base/lists.h"
#include "instrumenter/function_writer.h"

namespace kp {
namespace {

bool isName(const std::string& text) {
    return std::ranges::all_of(text, isWordCharacter);
}

} // namespace

std::string FunctionWriter::temporary(std::string_view type, std::string_view zero) {
    std::string name = m_code.newName("t");
    m_code.declare(fmt::format("{} {} = {}", type, name, zero));
    return name;
}

std::string FunctionWriter::temporary(QualType type) {
    std::string name = m_code.newName("t");
    m_code.declare(m_types.declaration(type.getCanonicalType().getUnqualifiedType(), name) +
                   (isAggregate(type) ? " = {}" : " = 0"));
    return name;
}

Operand FunctionWriter::kept(Operand operand, QualType type) {
    const auto keep = [this](std::string& text, const std::string& name) {
        m_code.line("{} = {};", name, std::exchange(text, name));
    };
    if (!operand.text.starts_with("kp_t") || !isName(operand.text))
        keep(operand.text, temporary(type));
    if (!operand.unset.empty())
        keep(operand.unset, temporary("uint"));
    return operand;
}

Operand FunctionWriter::named(Operand operand, QualType type) {
    return isName(operand.text) ? operand : kept(std::move(operand), type);
}

std::string FunctionWriter::lookUp(const std::string& pointer, QualType type) {
    m_sites.needKnownObjects();
    std::string origin = temporary("kp_object", "KP_NO_OBJECT");
    m_code.line("{} = kp_find(kp->known, {}, (size_t){});", origin, flagOf(reachOf(type->getPointeeType())), pointer);
    return origin;
}

void FunctionWriter::requireAllSet(Operand& operand, const Stmt& node, QualType type) {
    if (!operand.unset.empty())
        m_code.line("KP_NEEDS_SET({}, {});", m_sites.addSite(node, Kind::Use, operand.subject, lanesOf(type)),
                    std::exchange(operand.unset, {}));
    if (!operand.copiedFrom.empty())
        m_code.line("kp_needs_field(kp->record, {}, kp->item, {}, {}, {});", m_sites.addSite(node, Kind::Read),
                    std::exchange(operand.copiedFrom, {}), operand.copiedAt, m_types.sizeOf(type));
}

void FunctionWriter::requireAnySet(Operand& operand, const Stmt& node, QualType type) {
    if (!operand.unset.empty())
        operand.unset = fmt::format("({0} == {1} ? {1} : 0)", operand.unset, maskOfAll(lanesOf(type)));
    requireAllSet(operand, node, type);
}

Operand FunctionWriter::value(const Expr& node) {
    Operand operand = carried(node);
    requireAllSet(operand, node, node.getType());
    return operand;
}

Operand FunctionWriter::carried(const Expr& node) {
    return closed(open(node), node.getType(), node);
}

void FunctionWriter::discard(const Expr& node) {
    node.isGLValue() ? void(lvalue(node)) : void(carried(node));
}

bool FunctionWriter::isConstant(const Expr& node) const {
    if (isa<clang::ImplicitCastExpr>(node) || !node.isPRValue() || !isNumeric(node.getType()))
        return false;
    return m_tokens.isDriversMacro(node.getSourceRange()) ||
           (!isa<CallExpr, clang::InitListExpr, clang::ImplicitValueInitExpr>(node) && node.isEvaluatable(m_context) &&
            !node.HasSideEffects(m_context));
}

Operand FunctionWriter::open(const Expr& node) {
    using namespace clang;
    if (isConstant(node)) {
        const std::string text(trimmed(m_tokens.text(node.getSourceRange())));
        return {isName(text) ? text : "(" + text + ")"};
    }
    if (node.isGLValue())
        return load(lvalue(node), node);
    if (const auto* inner = dyn_cast<ParenExpr>(&node))
        return open(*inner->getSubExpr());
    if (const auto* conversion = dyn_cast<CastExpr>(&node))
        return cast(*conversion);
    if (const auto* operation = dyn_cast<UnaryOperator>(&node))
        return unary(*operation);
    if (const auto* operation = dyn_cast<BinaryOperator>(&node))
        return binary(*operation);
    if (const auto* choice = dyn_cast<ConditionalOperator>(&node))
        return conditional(*choice);
    if (const auto* invocation = dyn_cast<CallExpr>(&node))
        return call(*invocation);
    if (const auto* lanes = dyn_cast<ExtVectorElementExpr>(&node))
        return swizzle(*lanes);
    if (isa<MemberExpr, ArraySubscriptExpr>(node))
        return load(lvalue(node), node);
    if (const auto* list = dyn_cast<InitListExpr>(&node)) {
        if (isAggregate(list->getType()))
            return kept({fmt::format("({}){}", m_types.of(list->getType()), initialiser(*list))}, list->getType());
        if (list->getType()->isVectorType())
            return vectorLiteral(*list);
        return list->getNumInits() == 0 ? Operand{"0", "KP_NO_OBJECT"} : open(*list->getInit(0));
    }
    if (const auto* bits = dyn_cast<AsTypeExpr>(&node);
        bits && isNumeric(bits->getType()) && isNumeric(bits->getSrcExpr()->getType())) {
        Operand operand = carried(*bits->getSrcExpr());
        if (lanesOf(bits->getType()) != lanesOf(bits->getSrcExpr()->getType()))
            requireAnySet(operand, node, bits->getSrcExpr()->getType());
        operand.text = fmt::format("as_{}({})", m_types.of(bits->getType()), operand.text);
        return operand;
    }
    if (const auto* full = dyn_cast<FullExpr>(&node))
        return open(*full->getSubExpr());
    if (const auto* generic = dyn_cast<GenericSelectionExpr>(&node))
        return open(*generic->getResultExpr());
    if (const auto* statements = dyn_cast<StmtExpr>(&node); statements && !m_facts.meets(statements)) {
        const CompoundStmt& body = *statements->getSubStmt();
        const bool hasValue = !node.getType()->isVoidType();
        Operand result{hasValue ? temporary(node.getType()) : "",
                       node.getType()->isPointerType() ? temporary("kp_object", "KP_NO_OBJECT") : ""};
        std::string text;
        for (const Stmt* child : body.body())
            text += !hasValue || child != body.body_back()
                        ? statement(child)
                        : m_code.capture(Mode::Plain, [&] { assignTo(result, *llvm::cast<Expr>(child)); });
        m_code.line("{{\n{}}}", text);
        return result;
    }
    throw CannotProbe{&node, isa<BlockExpr>(node) ? "a block" : "a kind of expression that Check does not know"};
}

void FunctionWriter::assignTo(const Operand& result, const Expr& node) {
    if (result.text.empty())
        return discard(node);
    Operand operand = carried(node);
    requireAnySet(operand, node, node.getType());
    m_code.line("{} = {};", result.text, operand.text);
    if (!result.origin.empty())
        m_code.line("{} = {};", result.origin, operand.origin);
}

Operand FunctionWriter::cast(const CastExpr& node) {
    using namespace clang;
    const Expr& inner = *node.getSubExpr();
    switch (node.getCastKind()) {
    case CK_LValueToRValue: return load(lvalue(inner), inner);
    case CK_ArrayToPointerDecay: return decay(inner, node.getType());
    case CK_ToVoid: discard(inner); return {};
    case CK_IntToOCLSampler: return {m_tokens.text(inner.getSourceRange()), samplerBits(inner)};
    case CK_ZeroToOCLOpaqueType: return {"0"};
    default: break;
    }
    if (node.getType()->isPointerType())
        return pointerCast(node);
    if (!isNumeric(node.getType())) {
        if (node.getCastKind() != CK_NoOp)
            throw CannotProbe{&node, "a kind of cast that Check does not know"};
        return open(inner);
    }
    if (node.getCastKind() == CK_BitCast) { // Between vectors that differ only in name.
        Operand operand = carried(inner);
        operand.text = fmt::format("as_{}({})", m_types.of(node.getType()), operand.text);
        return operand;
    }
    if (node.getCastKind() == CK_BooleanToSignedIntegral)
        return {fmt::format("(({})-(int)(bool){})", m_types.of(node.getType()), value(inner).text)};
    return converted(open(inner), inner.getType(), node.getType(), node);
}

Operand FunctionWriter::pointerCast(const CastExpr& node) {
    const Expr& inner = *node.getSubExpr();
    const std::string type = m_types.of(node.getType());
    if (node.getCastKind() == clang::CK_NullToPointer || m_tokens.isDriversMacro(inner.getSourceRange()) ||
        inner.isNullPointerConstant(const_cast<clang::ASTContext&>(m_context), Expr::NPC_ValueDependentIsNotNull))
        return {fmt::format("(({})0)", type), "KP_NO_OBJECT"};
    const Operand from = named(value(inner), inner.getType());
    Operand to{fmt::format("(({}){})", type, from.text), from.origin};
    if (!inner.getType()->isPointerType()) {
        to.origin = lookUp(to.text, node.getType());
    } else if (reachOf(inner.getType()->getPointeeType()) != reachOf(node.getType()->getPointeeType())) {
        to.origin = temporary("kp_object", "KP_NO_OBJECT");
        m_code.line("{} = kp_moved({}, (size_t){}, (size_t){});", to.origin, from.origin, from.text, to.text);
    }
    return to;
}

Operand FunctionWriter::decay(const Expr& array, QualType pointer) {
    const Expr* inner = array.IgnoreParens();
    if (const auto* name = dyn_cast<clang::PredefinedExpr>(inner))
        inner = name->getFunctionName();
    const auto* string = dyn_cast<clang::StringLiteral>(inner);
    if (!string) {
        const Lvalue place = lvalue(array);
        return {place.text, place.memory.origin};
    }
    std::string text;
    llvm::raw_string_ostream stream(text);
    string->outputString(stream);
    Operand start = kept({stream.str()}, pointer);
    start.origin = fmt::format("kp_object_at((size_t){}, {}, {}, KP_CONSTANT)", start.text, string->getByteLength() + 1,
                               m_sites.idOfString());
    m_code.line("{}", learn(start.origin, start.text, PointerReach::Constant));
    return start;
}

Operand FunctionWriter::unary(const clang::UnaryOperator& node) {
    using namespace clang;
    const Expr& inner = *node.getSubExpr();
    const QualType type = node.getType();
    if (node.getOpcode() == UO_AddrOf) {
        const Lvalue place = lvalue(inner);
        return {fmt::format("(&{})", place.text), place.memory.origin};
    }
    if (node.isIncrementDecrementOp()) {
        const auto [before, after] = modify(lvalue(inner), inner, [&](Operand old) {
            const Operand one{type->isPointerType() ? "1" : splat(type, "1")};
            Operand next = arithmetic(node.isIncrementOp() ? BO_Add : BO_Sub, std::move(old), one, type, node, nullptr);
            return Operand{fmt::format("(({}){})", m_types.of(type), next.text), next.origin, next.unset, next.subject};
        });
        return node.isPrefix() ? after : before;
    }
    if (node.getOpcode() == UO_Plus || node.getOpcode() == UO_Extension)
        return open(inner);
    if (node.getOpcode() == UO_Deref) { // Of a pointer to void.
        discard(inner);
        return {};
    }
    if (node.getOpcode() == UO_Minus && !isFloating(type))
        return arithmetic(BO_Sub, {splat(type, "0")}, carried(inner), type, node, nullptr);
    Operand operand = node.getOpcode() == UO_Minus ? open(inner) : carried(inner);
    operand.text = fmt::format("({}{})", UnaryOperator::getOpcodeStr(node.getOpcode()).str(), operand.text);
    operand.origin.clear();
    return operand;
}

Operand FunctionWriter::binary(const clang::BinaryOperator& node) {
    const Expr& left = *node.getLHS();
    const Expr& right = *node.getRHS();
    if (node.getOpcode() == clang::BO_Comma) {
        discard(left);
        return carried(right);
    }
    if (node.getOpcode() == clang::BO_Assign) {
        const Operand operand = carried(right);
        return store(lvalue(left), operand, left);
    }
    if (const auto* compound = dyn_cast<clang::CompoundAssignOperator>(&node)) {
        const Operand operand = open(right);
        const QualType type = compound->getComputationResultType();
        const auto change = [&](Operand old) {
            if (type->isPointerType())
                return arithmetic(clang::BinaryOperator::getOpForCompoundAssignment(node.getOpcode()), std::move(old),
                                  operand, type, node, &right);
            Operand result =
                arithmetic(clang::BinaryOperator::getOpForCompoundAssignment(node.getOpcode()),
                           converted(std::move(old), left.getType(), compound->getComputationLHSType(), node), operand,
                           type, node, &right);
            return closed(converted(std::move(result), type, left.getType(), node), left.getType(), node);
        };
        return modify(lvalue(left), left, change).second;
    }
    if (node.isLogicalOp() && !node.getType()->isVectorType())
        return logical(node);
    const bool staysOpen = isFloating(node.getType());
    Operand first = staysOpen ? open(left) : carried(left);
    Operand second = staysOpen ? open(right) : carried(right);
    return arithmetic(node.getOpcode(), std::move(first), std::move(second), node.getType(), node, &right);
}

Operand FunctionWriter::logical(const clang::BinaryOperator& node) {
    const std::string result = temporary("int");
    m_code.line("{} = !!{};", result, value(*node.getLHS()).text);
    branch(
        node.getOpcode() == clang::BO_LAnd ? result : "!" + result, m_facts.meets(node.getRHS()),
        [&] { m_code.line("{} = !!{};", result, value(*node.getRHS()).text); }, [] {});
    return {result};
}

Operand FunctionWriter::conditional(const clang::ConditionalOperator& node) {
    const std::string condition = value(*node.getCond()).text;
    const QualType type = node.getType();
    if (node.getCond()->getType()->isVectorType()) {
        Operand then = carried(*node.getTrueExpr());
        Operand otherwise = carried(*node.getFalseExpr());
        requireAnySet(then, node, type);
        requireAnySet(otherwise, node, type);
        return {fmt::format("({} ? {} : {})", condition, then.text, otherwise.text)};
    }
    if (type->isImageType() || type->isSamplerT())
        throw CannotProbe{&node, "a choice between images or samplers"};
    Operand result{type->isVoidType() ? "" : temporary(type),
                   type->isPointerType() ? temporary("kp_object", "KP_NO_OBJECT") : ""};
    branch(
        condition, m_facts.meets(node.getTrueExpr()) || m_facts.meets(node.getFalseExpr()),
        [&] { assignTo(result, *node.getTrueExpr()); }, [&] { assignTo(result, *node.getFalseExpr()); });
    return result;
}

Operand FunctionWriter::vectorLiteral(const clang::InitListExpr& node) {
    Operand vector;
    Strings parts;
    unsigned lane = 0;
    for (const Expr* part : node.inits()) {
        const Operand operand =
            isa<clang::ImplicitValueInitExpr>(part) ? Operand{splat(part->getType(), "0")} : carried(*part);
        parts.push_back(operand.text);
        if (!operand.unset.empty()) {
            vector.unset = eitherMask(vector.unset, fmt::format("({} << {})", operand.unset, lane));
            vector.subject = operand.subject;
        }
        lane += lanesOf(part->getType());
    }
    parts.resize(parts.size() + lanesOf(node.getType()) - lane, splat(laneTypeOf(node.getType()), "0"));
    vector.text = fmt::format("(({})({}))", m_types.of(node.getType()), join(parts, ", "));
    return vector;
}

Operand FunctionWriter::swizzle(const clang::ExtVectorElementExpr& node) {
    Operand vector = carried(*node.getBase());
    llvm::SmallVector<std::uint32_t, 16> lanes;
    node.getEncodedElementAccess(lanes);
    vector.text = fmt::format("({}).{}", vector.text, node.getAccessor().getName().str());
    vector.unset = swizzledMask(vector.unset, {lanes.begin(), lanes.end()});
    return vector;
}

} // namespace kp
