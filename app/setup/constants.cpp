#include "setup/constants.h"

#include "base/lists.h"

namespace kp {
namespace {

class Evaluator {
public:
    explicit Evaluator(const Setup& setup) : m_setup(setup) {
        for (const Setting& define : setup.defines)
            addDefine(define);
    }

    void addConstant(const Setting& constant) {
        if (contains(m_done, constant.name))
            return;
        if (const auto again = std::ranges::find(m_chain, constant.name); again != m_chain.end())
            refuse("These constants depend on each other in a circle: {} → {}.", join({again, m_chain.end()}, " → "),
                   constant.name);
        if (m_chain.size() > 200)
            refuse("Constants may depend on each other 200 deep at most.");
        const std::string subject = "Constant " + constant.name;
        const Expression expression = within(subject, {}, [&] { return parseExpression(constant.value.text); });
        m_chain.push_back(constant.name);
        forEachNode(expression, [&](const Expression& node) {
            const Setting* other = node.op == Expression::Op::Name ? findNamed(m_setup.constants, node.name) : nullptr;
            if (other && !findNamed(m_setup.defines, node.name))
                addConstant(*other);
        });
        m_chain.pop_back();
        const Number value = within(subject, {}, [&] { return evaluate(resolve(expression, scope)); });
        if (const auto [old, isNew] = scope.constants.emplace(constant.name, value); !isNew && old->second != value)
            refuse("{} is both a define and a constant, with different values.", constant.name);
        m_done.push_back(constant.name);
    }

    Scope scope;

private:
    /// A define serves in expressions if the compiler would get the same number from it.
    void addDefine(const Setting& define) {
        if (contains(m_tried, define.name) || m_tried.size() > 2000)
            return;
        m_tried.push_back(define.name);
        const std::string& text = define.value.text;
        try {
            const Expression expression = parseExpression(text);
            bool sameInC = !(text.size() > 1 && text[0] == '0' && isDigit(text[1]));
            forEachNode(expression, [&](const Expression& node) {
                if (const Setting* other = findNamed(m_setup.defines, node.name))
                    addDefine(*other);
            });
            forEachNode(expression, [&](const Expression& node) {
                if (node.op == Expression::Op::Divide && !containsText(text, "."))
                    sameInC = sameInC && evaluate(resolve(node, scope)).asWhole();
            });
            if (sameInC)
                scope.constants.emplace(define.name, evaluate(resolve(expression, scope)));
        } catch (const Failure&) {
            return; // Such as REAL = "float".
        }
    }

    const Setup& m_setup;
    Strings m_tried;
    Strings m_done;
    Strings m_chain;
};

} // namespace

Scope scopeOf(const Project& project) {
    Evaluator evaluator(project.setup);
    for (const Setting& constant : project.setup.constants)
        within("", project.locate(constant.value.origin), [&] { evaluator.addConstant(constant); });
    return evaluator.scope;
}

Scope scopeOrPartOf(const Setup& setup) {
    Evaluator evaluator(setup);
    for (const Setting& constant : setup.constants) {
        try {
            evaluator.addConstant(constant);
        } catch (const Failure&) {
            continue;
        }
    }
    return evaluator.scope;
}

} // namespace kp
