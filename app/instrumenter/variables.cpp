#include "base/lists.h"
#include "instrumenter/function_writer.h"

namespace kp {

std::string FunctionWriter::nameOf(const VarDecl& variable) const {
    const std::size_t token = m_tokens.indexOf(variable.getLocation());
    return token < m_tokens.size() ? m_tokens[token] : variable.getNameAsString();
}

bool FunctionWriter::livesInMemory(const VarDecl& variable) const {
    const QualType type = variable.getType();
    return !type->isSamplerT() &&
           (isAggregate(type) || reachOf(type) != PointerReach::Private || m_facts.isAddressed(variable));
}

std::string FunctionWriter::objectOf(const VarDecl& variable, const std::string& marks) {
    const QualType type = variable.getMostRecentDecl()->getType();
    const PointerReach reach = reachOf(type);
    const std::string base = "(size_t)&" + nameOf(variable);
    const std::size_t id = m_sites.idOf(variable);
    const std::uint64_t size = m_types.sizeOf(type);
    const int grain = std::countr_zero(m_facts.grainOf(type, reach));
    switch (reach) {
    case PointerReach::Global: return fmt::format("kp_global_object(kp, {}, {}, (global uint*)kp->record)", base, id);
    case PointerReach::Local: return fmt::format("kp_local_object(kp, {}, {}, {}, {})", base, size, id, grain);
    case PointerReach::Constant: return fmt::format("kp_object_at({}, {}, {}, KP_CONSTANT)", base, size, id);
    default: return fmt::format("kp_private_object({}, {}, {}, {}, {})", base, size, id, grain, marks);
    }
}

const FunctionWriter::Variable& FunctionWriter::variableFor(const VarDecl& variable) {
    const auto known = m_variables.find(&variable);
    if (known != m_variables.end())
        return known->second;
    if (variable.getType()->isSamplerT())
        return m_variables[&variable] = {variable.getAnyInitializer() ? samplerBits(*variable.getAnyInitializer())
                                                                      : "0"};
    return m_variables[&variable] = {.origin = objectOf(variable, "0"), .isInMemory = true};
}

std::string FunctionWriter::learn(const std::string& origin, const std::string& pointer, PointerReach reach) {
    const bool hasGenericAddress = m_context.getLangOpts().OpenCLGenericAddressSpace && reach != PointerReach::Constant;
    return fmt::format("KP_LEARN({}, {}, {});\n", m_sites.newKnownSlot(), origin,
                       hasGenericAddress ? "KP_GENERIC_ADDRESS(" + pointer + ")" : "0");
}

void FunctionWriter::adoptParameter(const clang::ParmVarDecl& parameter) {
    if (!livesInMemory(parameter))
        m_variables[&parameter] = {originName(parameter)};
    else if (m_facts.escapes(parameter))
        m_code.line("{}", learn(variableFor(parameter).origin, "&" + nameOf(parameter), PointerReach::Private));
}

void FunctionWriter::declare(const clang::DeclStmt& node) {
    for (const clang::Decl* declaration : node.decls()) {
        const auto* tag = dyn_cast<clang::TagDecl>(declaration);
        if (const auto* variable = dyn_cast<VarDecl>(declaration))
            declareVariable(*variable);
        else if (const auto* alias = dyn_cast<clang::TypedefNameDecl>(declaration))
            m_code.together("typedef {};", m_types.declaration(alias->getUnderlyingType(), alias->getNameAsString()));
        else if (tag && tag->hasAttrs())
            throw CannotProbe{&node, "a type with attributes that is declared inside a function"};
        else if (tag)
            m_code.together("{};", m_tokens.text(tag->getSourceRange()));
    }
}

void FunctionWriter::declareVariable(const VarDecl& variable) {
    const QualType type = variable.getType();
    if (variable.hasExternalStorage() || type->isVariablyModifiedType())
        throw CannotProbe{nullptr, "an extern or variable-length array inside a function"};
    if (type->isSamplerT())
        return m_code.together("const sampler_t {} = {};", nameOf(variable),
                               m_tokens.text(variable.getInit()->getSourceRange()));
    if (reachOf(type) != PointerReach::Private && !variable.isStaticLocal() && !m_isKernel)
        throw CannotProbe{nullptr, "a kernel with local or constant variables that another kernel calls"};
    livesInMemory(variable) ? declareInMemory(variable) : declareInRegister(variable);
}

void FunctionWriter::declareInRegister(const VarDecl& variable) {
    const QualType type = variable.getType();
    const Expr* first = variable.getInit();
    const std::string declaration = m_types.declaration(type, nameOf(variable));
    Variable& own = m_variables[&variable];
    // It may stand in an array's length or in a constant's value, so it stays what it is.
    if (first && type.isConstQualified() && isNumeric(type) && isConstant(*first->IgnoreImpCasts()))
        return m_code.together("const {} = {};", declaration, m_tokens.text(first->getSourceRange()));

    m_code.together("{} = 0;", declaration);
    if (type->isPointerType())
        own.origin = temporary("kp_object", "KP_NO_OBJECT");
    bool readsItself = false;
    forEachNode(first, [&](const Stmt& node) {
        const auto* name = dyn_cast<clang::DeclRefExpr>(&node);
        readsItself |= name && name->getDecl() == &variable;
    });
    const auto followLanes = [&] { own.unset = temporary("uint", std::to_string(maskOfAll(lanesOf(type)))); };
    if (!first || readsItself)
        followLanes();
    if (!first)
        return;
    const Operand start = carried(*first);
    if (own.unset.empty() && !start.unset.empty())
        followLanes();
    storeRegister({.text = nameOf(variable), .whole = type, .variable = &variable}, start, *first);
}

std::string FunctionWriter::initialiser(const Expr& node) {
    const Expr& inner = *node.IgnoreParens();
    const auto* list = dyn_cast<clang::InitListExpr>(&inner);
    if (isa<clang::ImplicitValueInitExpr>(inner))
        return isAggregate(inner.getType()) ? "{}" : "0";
    if (isa<clang::StringLiteral>(inner))
        return m_tokens.text(inner.getSourceRange());
    if (!list || !isAggregate(list->getType()))
        return value(inner).text;
    if (list->isStringLiteralInit())
        return initialiser(*list->getInit(0));
    Strings parts;
    for (const Expr* part : list->inits())
        parts.push_back(part ? initialiser(*part) : "0");
    const clang::FieldDecl* member = list->getInitializedFieldInUnion();
    return fmt::format(
        "{{{}{}}}", member && member->getIdentifier() && !parts.empty() ? "." + member->getNameAsString() + " = " : "",
        join(parts, ", "));
}

void FunctionWriter::declareInMemory(const VarDecl& variable) {
    const QualType type = variable.getType();
    const PointerReach reach = reachOf(type);
    const std::string name = nameOf(variable);
    const Expr* first = variable.getInit();
    std::string declaration = (variable.isStaticLocal() ? "static " : "") + m_types.declaration(type, name);
    if (const std::uint64_t alignment = m_context.getDeclAlign(&variable).getQuantity();
        alignment > m_types.alignmentOf(type) && !m_context.getBaseElementType(type)->isEventT())
        declaration += fmt::format(" __attribute__((aligned({})))", alignment);

    const bool isListed = first && (isa<clang::InitListExpr>(first) || type->isArrayType());
    Variable& own = m_variables[&variable] = {.isInMemory = true};
    own.hasMarks = reach == PointerReach::Private && (!first || (!isListed && type->isRecordType()));
    std::string marks = "0";
    if (own.hasMarks) {
        marks = m_code.newName("marks");
        m_code.declare(fmt::format("uchar {}[{}] = {{}}", marks,
                                   std::max<std::uint64_t>(1, m_types.sizeOf(type) / m_facts.grainOf(type, reach))));
    }
    own.origin = objectOf(variable, marks);

    if (reach != PointerReach::Private)
        m_code.together("{}{};", declaration, first ? " = " + m_tokens.text(first->getSourceRange()) : "");
    else if (isListed)
        m_code.together("{} = {};", declaration, initialiser(*first));
    else
        m_code.together("{} = {};", declaration, isAggregate(type) ? "{}" : "0");
    if (reach == PointerReach::Local) {
        const std::string object = m_code.newName("object");
        m_code.together("kp_object {} = {};", object, own.origin);
        own.origin = object;
    }
    if (m_facts.escapes(variable))
        m_code.together("{}", learn(own.origin, "&" + name, reach));
    if (reach == PointerReach::Private && first && !isListed)
        store({.text = name,
               .whole = type,
               .subject = name,
               .memory = {.origin = own.origin, .isInside = true},
               .isHarmless = !own.hasMarks},
              carried(*first), *first);
}

} // namespace kp
