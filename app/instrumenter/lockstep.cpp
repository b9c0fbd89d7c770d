#include "base/lists.h"
#include "instrumenter/function_writer.h"

// The statements that hold barriers. All work-items walk through every branch of them, and `kp_on` says who is there.

namespace kp {
namespace {

/// The statements around each goto and each label.
struct Nesting {
    std::map<const Stmt*, std::vector<const Stmt*>> around;
    std::vector<const Stmt*> present;

    void collect(const Stmt* node) {
        if (!node)
            return;
        if (isa<clang::GotoStmt, clang::LabelStmt>(node))
            around[node] = present;
        present.push_back(node);
        for (const Stmt* child : node->children())
            collect(child);
        present.pop_back();
    }
};

bool isLoopStatement(const Stmt* node) {
    return isa<clang::ForStmt, clang::WhileStmt, clang::DoStmt>(node);
}

} // namespace

std::string FunctionWriter::lockstep(const Stmt* node) {
    using namespace clang;
    if (!node)
        return {};
    const bool isWalked = m_facts.meets(node) || isa<DeclStmt, LabelStmt, SwitchCase>(node);
    const std::string outerEnd = std::exchange(m_guardEnd, isWalked ? "" : m_code.newName("end"));
    std::string text = m_code.capture(Mode::Lockstep, [&] {
        if (!isWalked) {
            m_code.line("{}{}:;", statement(node), m_guardEnd);
        } else if (const auto* compound = dyn_cast<CompoundStmt>(node)) {
            m_code.together("{{\n{}}}", block(*compound, Mode::Lockstep));
        } else if (const auto* test = dyn_cast<IfStmt>(node)) {
            const auto arm = [this](const Stmt* each) {
                return [=, this] { m_code.together("{{\n{}}}", lockstep(each)); };
            };
            branch(value(*test->getCond()).text, true, arm(test->getThen()), arm(test->getElse()));
        } else if (const auto* counted = dyn_cast<ForStmt>(node)) {
            walkLoop(counted->getInit(), counted->getCond(), counted->getInc(), *counted->getBody(), true);
        } else if (const auto* loop = dyn_cast<WhileStmt>(node)) {
            walkLoop(nullptr, loop->getCond(), nullptr, *loop->getBody(), true);
        } else if (const auto* repeated = dyn_cast<DoStmt>(node)) {
            walkLoop(nullptr, repeated->getCond(), nullptr, *repeated->getBody(), false);
        } else if (const auto* choice = dyn_cast<SwitchStmt>(node)) {
            walkSwitch(*choice);
        } else if (const auto* label = dyn_cast<SwitchCase>(node)) {
            const JumpTarget& target = m_targets.back();
            if (target.isLoop)
                throw CannotProbe{node, "a case within a loop that holds a barrier"};
            m_code.together("kp_on = kp_on || ({} && {});", target.entered,
                            isa<CaseStmt>(label) ? caseTest(*label, target.value) : target.next);
            m_code.together("{}", lockstep(label->getSubStmt()));
        } else if (const auto* named = dyn_cast<LabelStmt>(node)) {
            m_code.together("{}:;", named->getName());
            if (const auto flag = m_labelFlags.find(named->getDecl()); flag != m_labelFlags.end())
                m_code.together("kp_on = kp_on || {0}; {0} = false;", flag->second);
            m_code.together("{}", lockstep(named->getSubStmt()));
        } else if (const auto* hinted = dyn_cast<AttributedStmt>(node)) {
            m_code.together("{}", lockstep(hinted->getSubStmt()));
        } else {
            writeStatement(*node);
        }
    });
    m_guardEnd = outerEnd;
    return text;
}

void FunctionWriter::turnOff(const std::string& flag) {
    m_code.line("{}kp_on = false;{}", flag.empty() ? "" : flag + " = true; ",
                m_guardEnd.empty() ? "" : " goto " + m_guardEnd + ";");
}

void FunctionWriter::branch(const std::string& condition, bool meets, const std::function<void()>& then,
                            const std::function<void()>& otherwise) {
    if (!meets) {
        m_code.line("if ({}) {{", condition);
        then();
        m_code.line("}} else {{");
        otherwise();
        return m_code.line("}}");
    }
    const std::string waits = temporary("bool");
    const std::string isDone = temporary("bool");
    m_code.together("{0} = kp_on && !({1}); kp_on = kp_on && !{0};", waits, condition);
    then();
    m_code.together("{} = kp_on; kp_on = {};", isDone, waits);
    otherwise();
    m_code.together("kp_on = kp_on || {};", isDone);
}

void FunctionWriter::walkLoop(const Stmt* first, const Expr* condition, const Expr* step, const Stmt& body,
                              bool testsFirst) {
    const std::string start = lockstep(first);
    const JumpTarget target{true, true, temporary("bool"), temporary("bool")};
    m_targets.push_back(target);
    const std::string test = m_code.capture(Mode::Lockstep, [&] {
        if (condition)
            m_code.line("if (!({})) {{ {} = true; kp_on = false; }}", value(*condition).text, target.left);
        m_code.together("if (!(kp_vote(kp, kp_on) & KP_SOME_ARE)) break;");
    });
    const std::string work = lockstep(&body);
    const std::string advance = lockstep(step);
    m_targets.pop_back();
    m_code.together("{{\n{0}{1} = false;\nfor (;;) {{\n{2}{{\n{3}}}\nkp_on = kp_on || {4}; {4} = "
                    "false;\n{5}{6}}}\nkp_on = {1};\n}}",
                    start, target.left, testsFirst ? test : "", work, target.next, advance, testsFirst ? "" : test);
}

std::string FunctionWriter::caseTest(const clang::SwitchCase& label, const std::string& value) const {
    const auto& one = llvm::cast<clang::CaseStmt>(label);
    return fmt::format("({0} >= {1} && {0} <= {2})", value, caseValue(*one.getLHS()),
                       caseValue(one.getRHS() ? *one.getRHS() : *one.getLHS()));
}

void FunctionWriter::walkSwitch(const clang::SwitchStmt& node) {
    const std::string chosen = kept(value(*node.getCond()), node.getCond()->getType()).text;
    std::string matchesNone = "true";
    bool hasDefault = false;
    for (const clang::SwitchCase* label = node.getSwitchCaseList(); label; label = label->getNextSwitchCase()) {
        hasDefault |= isa<clang::DefaultStmt>(label);
        matchesNone += isa<clang::DefaultStmt>(label) ? "" : " && !" + caseTest(*label, chosen);
    }
    const JumpTarget target{false, true, temporary("bool"), "(" + matchesNone + ")", chosen, temporary("bool")};
    m_code.together("{0} = kp_on; kp_on = false; {1} = {0} && {2};", target.entered, target.left,
                    hasDefault ? "false" : target.next);
    m_targets.push_back(target);
    const auto* compound = dyn_cast<clang::CompoundStmt>(node.getBody());
    m_code.together("{{\n{}}}", compound ? block(*compound, Mode::Lockstep) : lockstep(node.getBody()));
    m_targets.pop_back();
    m_code.together("kp_on = kp_on || {};", target.left);
}

void FunctionWriter::planGotos() {
    Nesting nesting;
    nesting.collect(m_function.getBody());
    const auto indexOf = [this](const Stmt& node) { return m_tokens.indexOf(node.getBeginLoc()); };
    std::vector<std::size_t> meetings;
    std::vector<const clang::GotoStmt*> jumps;
    forEachNode(m_function.getBody(), [&](const Stmt& node) {
        if (isa<CallExpr>(node) && m_facts.meets(&node))
            meetings.push_back(indexOf(node));
        if (const auto* jump = dyn_cast<clang::GotoStmt>(&node))
            jumps.push_back(jump);
    });
    for (const clang::GotoStmt* jump : jumps) {
        const clang::LabelStmt& label = *jump->getLabel()->getStmt();
        const std::vector<const Stmt*>& from = nesting.around[jump];
        const std::vector<const Stmt*>& to = nesting.around[&label];
        const auto hasLoopOutside = [this](const auto& own, const auto& other) {
            return std::ranges::any_of(own, [&](const Stmt* node) {
                return isLoopStatement(node) && m_facts.meets(node) && !contains(other, node);
            });
        };
        const auto liesBetween = [&](std::size_t at) { return (indexOf(*jump) < at) != (indexOf(label) < at); };
        if (std::ranges::none_of(meetings, liesBetween) && !hasLoopOutside(from, to) && !hasLoopOutside(to, from))
            continue;
        const bool isLabelWalked = std::ranges::all_of(to, [this](const Stmt* node) {
            return m_facts.meets(node) || isa<clang::LabelStmt, clang::SwitchCase>(node);
        });
        if (indexOf(*jump) > indexOf(label) || !isLabelWalked || hasLoopOutside(to, from)) {
            m_sites.addUnchecked(jump->getGotoLoc(),
                                 "whether all of a group take this goto, which leads across a barrier");
            continue;
        }
        m_walkedGotos.insert(jump);
        if (!m_labelFlags.contains(jump->getLabel()))
            m_labelFlags[jump->getLabel()] = temporary("bool");
    }
}

} // namespace kp
