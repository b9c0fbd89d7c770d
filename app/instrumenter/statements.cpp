#include "base/lists.h"
#include "instrumenter/function_writer.h"
#include "instrumenter/quiet_statements.h"

namespace kp {

std::string FunctionWriter::statement(const Stmt* node) {
    return m_code.capture(Mode::Plain, [&] { node ? writeStatement(*node) : void(); });
}

std::string FunctionWriter::block(const clang::CompoundStmt& node, Mode mode) {
    std::string text;
    const std::set<const Stmt*> quiet = quietStatementsOf(node, m_context);
    for (const Stmt* child : node.body()) {
        const bool wasQuiet = std::exchange(m_isQuiet, m_isQuiet || quiet.contains(child));
        text += mode == Mode::Lockstep ? lockstep(child) : statement(child);
        m_isQuiet = wasQuiet;
    }
    return text;
}

void FunctionWriter::writeStatement(const Stmt& node) {
    using namespace clang;
    if (const auto* expression = dyn_cast<Expr>(&node)) {
        discard(*expression);
    } else if (const auto* compound = dyn_cast<CompoundStmt>(&node)) {
        m_code.line("{{\n{}{}}}", m_tokens.directivesBefore(m_tokens.indexOf(compound->getLBracLoc()) + 1),
                    block(*compound, Mode::Plain));
    } else if (const auto* declarations = dyn_cast<DeclStmt>(&node)) {
        declare(*declarations);
    } else if (const auto* test = dyn_cast<IfStmt>(&node)) {
        const std::string condition = value(*test->getCond()).text;
        const std::string then = statement(test->getThen());
        m_code.line("if ({}) {{\n{}}} else {{\n{}}}", condition, then, statement(test->getElse()));
    } else if (const auto* counted = dyn_cast<ForStmt>(&node)) {
        writeLoop(counted->getInit(), counted->getCond(), counted->getInc(), *counted->getBody(), true);
    } else if (const auto* loop = dyn_cast<WhileStmt>(&node)) {
        writeLoop(nullptr, loop->getCond(), nullptr, *loop->getBody(), true);
    } else if (const auto* repeated = dyn_cast<DoStmt>(&node)) {
        writeLoop(nullptr, repeated->getCond(), nullptr, *repeated->getBody(), false);
    } else if (const auto* choice = dyn_cast<SwitchStmt>(&node)) {
        writeSwitch(*choice);
    } else if (const auto* label = dyn_cast<SwitchCase>(&node)) {
        if (std::ranges::find(m_targets.rbegin(), m_targets.rend(), false, &JumpTarget::isLoop)->isInLockstep)
            throw CannotProbe{&node, "a case within another statement, in a switch that holds a barrier"};
        const auto* one = dyn_cast<CaseStmt>(label);
        const std::string last = one && one->getRHS() ? " ... " + caseValue(*one->getRHS()) : "";
        m_code.line("{}:;\n{}", one ? "case " + caseValue(*one->getLHS()) + last : "default",
                    statement(label->getSubStmt()));
    } else if (isa<BreakStmt, ContinueStmt>(node)) {
        writeJump(isa<ContinueStmt>(node));
    } else if (const auto* end = dyn_cast<ReturnStmt>(&node)) {
        writeReturn(*end);
    } else if (const auto* jump = dyn_cast<GotoStmt>(&node)) {
        m_walkedGotos.contains(jump) ? turnOff(m_labelFlags.at(jump->getLabel()))
                                     : m_code.line("goto {};", jump->getLabel()->getName().str());
    } else if (const auto* target = dyn_cast<LabelStmt>(&node)) {
        m_code.line("{}:;\n{}", target->getName(), statement(target->getSubStmt()));
    } else if (const auto* hinted = dyn_cast<AttributedStmt>(&node)) {
        writeStatement(*hinted->getSubStmt());
    } else if (const auto* assembly = dyn_cast<GCCAsmStmt>(&node)) {
        writeAssembly(*assembly);
    } else if (!isa<NullStmt>(node)) {
        throw CannotProbe{&node, "a kind of statement that Check does not know"};
    }
}

void FunctionWriter::writeLoop(const Stmt* first, const Expr* condition, const Expr* step, const Stmt& body,
                               bool testsFirst) {
    const std::string start = statement(first);
    const std::string next = m_code.newName("next");
    m_targets.push_back({.isLoop = true, .next = next});
    const std::string test = m_code.capture(Mode::Plain, [&] {
        m_code.line("if (!({}) || kp_gives_up(kp)) break;", condition ? value(*condition).text : "true");
    });
    const std::string work = statement(&body);
    const std::string advance = statement(step);
    m_targets.pop_back();
    m_code.line("{{\n{}for (;;) {{\n{}{{\n{}}}\n{}:;\n{}{}}}\n}}", start, testsFirst ? test : "", work, next, advance,
                testsFirst ? "" : test);
}

std::string FunctionWriter::caseValue(const Expr& constant) const {
    const llvm::APSInt number = constant.EvaluateKnownConstInt(m_context);
    return fmt::format("({}){}UL", m_types.of(constant.getType()),
                       static_cast<std::uint64_t>(number.extend(65).trunc(64).getZExtValue()));
}

void FunctionWriter::writeSwitch(const clang::SwitchStmt& node) {
    const std::string chosen = value(*node.getCond()).text;
    m_targets.emplace_back();
    const std::string cases = statement(node.getBody());
    m_targets.pop_back();
    // PoCL miscompiles a switch between barriers once it knows that some case is always taken.
    m_code.line("switch ({} ^ ({})kp->record->zero) {{\n{}}}", chosen, m_types.of(node.getCond()->getType()), cases);
}

void FunctionWriter::writeJump(bool isContinue) {
    const JumpTarget& target = *std::find_if(m_targets.rbegin(), m_targets.rend(),
                                             [&](const JumpTarget& each) { return each.isLoop || !isContinue; });
    if (target.isInLockstep)
        turnOff(isContinue ? target.next : target.left);
    else
        isContinue ? m_code.line("goto {};", target.next) : m_code.line("break;");
}

void FunctionWriter::writeReturn(const clang::ReturnStmt& node) {
    const Expr* result = node.getRetValue();
    const bool hasValue = !m_function.getReturnType()->isVoidType();
    if (result && hasValue) {
        Operand operand = carried(*result);
        requireAnySet(operand, *result, result->getType());
        m_code.line("kp_result = {};", operand.text);
        if (result->getType()->isPointerType())
            m_code.line("kp->returned = {};", operand.origin);
    } else if (result) {
        discard(*result);
    }
    m_walksInLockstep ? turnOff({}) : m_code.line("return{};", hasValue ? " kp_result" : "");
}

void FunctionWriter::writeAssembly(const clang::GCCAsmStmt& node) {
    if (node.isAsmGoto())
        throw CannotProbe{&node, "inline assembly that jumps"};
    const auto spelt = [this](const clang::StringLiteral* text) { return m_tokens.text(text->getSourceRange()); };
    const auto operand = [&](llvm::StringRef name, const clang::StringLiteral* constraint, const std::string& text) {
        return fmt::format("{}{}({})", name.empty() ? "" : "[" + name.str() + "] ", spelt(constraint), text);
    };
    std::vector<std::pair<Lvalue, std::string>> results;
    Strings outputs;
    Strings inputs;
    Strings clobbers;
    for (unsigned index = 0; index < node.getNumOutputs(); ++index) {
        const Expr& output = *node.getOutputExpr(index);
        const auto& [place, result] = results.emplace_back(lvalue(output), temporary(output.getType()));
        if (node.isOutputPlusConstraint(index))
            m_code.line("{} = {};", result, load(place, output).text);
        outputs.push_back(operand(node.getOutputName(index), node.getOutputConstraintLiteral(index), result));
    }
    for (unsigned index = 0; index < node.getNumInputs(); ++index)
        inputs.push_back(operand(node.getInputName(index), node.getInputConstraintLiteral(index),
                                 value(*node.getInputExpr(index)).text));
    for (unsigned index = 0; index < node.getNumClobbers(); ++index)
        clobbers.push_back(spelt(node.getClobberStringLiteral(index)));
    const std::string lists =
        node.isSimple() ? ""
                        : fmt::format(" : {} : {} : {}", join(outputs, ", "), join(inputs, ", "), join(clobbers, ", "));
    m_code.line("__asm__ volatile({}{});", spelt(node.getAsmString()), lists);
    for (unsigned index = 0; index < node.getNumOutputs(); ++index) {
        const Expr& output = *node.getOutputExpr(index);
        const std::string& result = results[index].second;
        store(results[index].first, {result, output.getType()->isPointerType() ? lookUp(result, output.getType()) : ""},
              output);
    }
    m_sites.addUnchecked(node.getAsmLoc(), "inline assembly");
    m_sites.program().traits.needsWholeLaunch = true;
    m_sites.program().traits.hidesBarriers |= containsText(node.getAsmString()->getString().str(), "bar");
}

} // namespace kp
