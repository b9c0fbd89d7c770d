#include "base/lists.h"
#include "instrumenter/function_writer.h"

namespace kp {
namespace {

bool hasObject(QualType type) {
    return type->isPointerType() || type->isImageType();
}

std::string helperNameOf(const FunctionDecl& function, const Tokens& tokens) {
    return fmt::format("kp_{}_{}", function.getName().str(), tokens.indexOf(function.getLocation()));
}

std::string attributesOf(const FunctionDecl& kernel) {
    std::string text;
    if (const auto* size = kernel.getAttr<clang::OpenCLIntelReqdSubGroupSizeAttr>())
        text += fmt::format("__attribute__((intel_reqd_sub_group_size({}))) ", size->getSubGroupSize());
    if (const auto* size = kernel.getAttr<clang::ReqdWorkGroupSizeAttr>())
        text += fmt::format("__attribute__((reqd_work_group_size({}, {}, {}))) ", size->getXDim(), size->getYDim(),
                            size->getZDim());
    return text;
}

bool hasShadow(QualType type) {
    return type->isImageType() || (type->isPointerType() && reachOf(type->getPointeeType()) == PointerReach::Global);
}

} // namespace

FunctionWriter::FunctionWriter(const Writing& writing, const FunctionDecl& function)
    : m_context(writing.context), m_tokens(writing.tokens), m_types(writing.types), m_facts(writing.facts),
      m_sites(writing.sites), m_function(function), m_walksInLockstep(writing.facts.meets(function)) {}

std::string FunctionWriter::parameterName(const clang::ParmVarDecl& parameter) const {
    return parameter.getIdentifier() ? nameOf(parameter)
                                     : fmt::format("kp_parameter{}", parameter.getFunctionScopeIndex());
}

std::string FunctionWriter::originName(const clang::ParmVarDecl& parameter) const {
    return fmt::format("kp_origin{}", parameter.getFunctionScopeIndex());
}

std::string FunctionWriter::helperHeading() const {
    Strings parameters{m_walksInLockstep ? "KP_STATE, bool kp_on" : "KP_STATE"};
    for (const clang::ParmVarDecl* parameter : m_function.parameters()) {
        parameters.push_back(m_types.declaration(parameter->getType(), parameterName(*parameter)));
        if (hasObject(parameter->getType()) || parameter->getType()->isSamplerT())
            parameters.push_back((hasObject(parameter->getType()) ? "kp_object " : "uint ") + originName(*parameter));
    }
    const std::string declarator = fmt::format("{}({})", helperNameOf(m_function, m_tokens), join(parameters, ", "));
    return (m_walksInLockstep ? "KP_ALWAYS " : "KP_HELPER ") +
           m_types.declaration(m_function.getReturnType().getUnqualifiedType(), declarator);
}

std::string FunctionWriter::body() {
    std::string text = m_code.capture(Mode::Plain, [&] {
        planGotos();
        for (const clang::ParmVarDecl* parameter : m_function.parameters())
            adoptParameter(*parameter);
    });
    return text + block(*llvm::cast<clang::CompoundStmt>(m_function.getBody()),
                        m_walksInLockstep ? Mode::Lockstep : Mode::Plain);
}

std::string FunctionWriter::asHelper() {
    const QualType result = m_function.getReturnType().getUnqualifiedType();
    const std::string pragmas = m_tokens.directivesBefore(m_tokens.indexOf(m_function.getBody()->getBeginLoc()) + 1);
    if (result->isVoidType())
        return fmt::format("{} {{\n{}{}}}\n", helperHeading(), pragmas, body());
    return fmt::format("{} {{\n{}{} = {};\n{}return kp_result;\n}}\n", helperHeading(), pragmas,
                       m_types.declaration(result, "kp_result"), isAggregate(result) ? "{}" : "0", body());
}

std::string FunctionWriter::describeKernelParameter(const clang::ParmVarDecl& parameter) {
    const QualType type = parameter.getType();
    const unsigned id = parameter.getFunctionScopeIndex();
    const std::string name = parameterName(parameter);
    const std::string origin = originName(parameter);
    if (type->isSamplerT())
        return fmt::format("uint {} = KP_DESCRIPTION(kp->record, {})->size;\n", origin, id);
    if (type->isImageType())
        return fmt::format("kp_object {} = kp_global_object(kp, 0, {}, kp_shadow{});\n", origin, id, id);
    if (!type->isPointerType())
        return {};
    const PointerReach reach = reachOf(type->getPointeeType());
    std::string object = fmt::format("kp_described_object(kp, (size_t){}, {})", name, id);
    if (reach == PointerReach::Global)
        object = fmt::format("kp_global_object(kp, (size_t){}, {}, kp_shadow{})", name, id, id);
    else if (reach == PointerReach::Local)
        object = fmt::format("kp_local_object(kp, (size_t){}, 0, {}, {})", name, id,
                             std::countr_zero(m_facts.grainOf(type->getPointeeType(), reach)));
    return fmt::format("kp_object {} = {};\n{}", origin, object, learn(origin, name, reach));
}

std::string FunctionWriter::asKernel() {
    m_isKernel = m_walksInLockstep = true;
    Strings parameters;
    Strings shadows;
    std::string objects;
    for (const clang::ParmVarDecl* parameter : m_function.parameters()) {
        parameters.push_back(m_types.declaration(parameter->getType(), parameterName(*parameter)));
        if (hasShadow(parameter->getType()))
            shadows.push_back(fmt::format("global uint* kp_shadow{}", parameter->getFunctionScopeIndex()));
        objects += describeKernelParameter(*parameter);
    }
    objects += "kp_learn_outer(kp);\n";
    append(parameters, shadows);
    parameters.emplace_back("kp_record kp_the_record, KP_AREA uint* kp_areas, uint4 kp_first_group");
    const std::string work = m_facts.isLeftAlone(m_function)
                                 ? fmt::format("{}({});\n", m_function.getName().str(),
                                               join(mapped(m_function.parameters(),
                                                           [&](auto* parameter) { return parameterName(*parameter); }),
                                                    ", "))
                                 : body();
    return fmt::format("kernel {}void {}{}({}) {{\n{}KP_BEGIN;\n{}{}kp_finish(kp);\n}}\n", attributesOf(m_function),
                       probedKernelPrefix, m_function.getName().str(), join(parameters, ", "),
                       m_tokens.directivesBefore(m_tokens.indexOf(m_function.getBody()->getBeginLoc()) + 1), objects,
                       work);
}

std::string FunctionWriter::learningOuterVariables() {
    std::set<const VarDecl*> done;
    std::string text;
    for (const FunctionDecl* function : m_facts.functions())
        for (const VarDecl* variable : m_facts.outerVariablesOf(*function))
            if (m_facts.escapes(*variable) && done.insert(variable->getCanonicalDecl()).second)
                text += learn(variableFor(*variable).origin, "&" + nameOf(*variable), reachOf(variable->getType()));
    return fmt::format("KP_ALWAYS void kp_learn_outer(KP_STATE) {{\n{}}}\n", text);
}

Operand FunctionWriter::callUsers(const CallExpr& call, const FunctionDecl& callee) {
    if (call.getNumArgs() != callee.getNumParams())
        throw CannotProbe{&call, "a call with other arguments than its function takes"};
    const bool meets = m_facts.meets(callee);
    Strings arguments{meets ? "kp, kp_on" : "kp"};
    for (const Expr* argument : call.arguments()) {
        // A function often uses only some lanes or fields of what it is given.
        Operand operand = carried(*argument);
        requireAnySet(operand, *argument, argument->getType());
        arguments.push_back(operand.text);
        if (hasObject(argument->getType()) || argument->getType()->isSamplerT())
            arguments.push_back(operand.origin);
    }
    Operand result{call.getType()->isVoidType() ? "" : temporary(call.getType())};
    std::string text = fmt::format("{}{}({});", result.text.empty() ? "" : result.text + " = ",
                                   helperNameOf(callee, m_tokens), join(arguments, ", "));
    if (call.getType()->isPointerType()) {
        result.origin = temporary("kp_object", "KP_NO_OBJECT");
        text += fmt::format(" {} = kp->returned;", result.origin);
    }
    meets ? m_code.together("{}", text) : m_code.line("{}", text);
    return result;
}

Operand FunctionWriter::callUnprobed(const CallExpr& call, const std::string& name) {
    std::vector<Operand> arguments;
    for (const Expr* argument : call.arguments()) {
        arguments.push_back(carried(*argument));
        const QualType type = argument->getType();
        if (type->isPointerType() && !type->getPointeeType().isConstQualified())
            m_code.line("kp_presume_written(kp, {});", arguments.back().origin);
    }
    return emitCall(call, name, arguments);
}

} // namespace kp
