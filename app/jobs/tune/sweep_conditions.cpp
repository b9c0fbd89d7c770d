#include "jobs/tune/sweep_conditions.h"

#include "base/lists.h"
#include "setup/constants.h"

#include <cmath>
#include <set>

namespace kp {
namespace {

/// Nothing unless all the axis's values are plain numbers.
std::optional<std::vector<Number>> numbersOf(const Sweep& axis) {
    std::vector<Number> numbers;
    for (const std::string& value : axis.values) {
        const std::optional<Number> number = Number::parse(value);
        if (!number || !std::isfinite(number->real()))
            return std::nullopt;
        numbers.push_back(*number);
    }
    return numbers;
}

/// Spells out the constants and defines that follow from a sweep's axes, so that an expression has only the axes left
/// as its variables. An axis of plain numbers stands for its value, and any other for its position.
class AxisSubstitution {
public:
    explicit AxisSubstitution(const Setup& setup) : m_setup(setup), m_scope(scopeOrPartOf(setup)) {
        m_scope.variables = namesOf(setup.sweep);
    }

    Expression compiled(const std::string& text) {
        Expression expression = parseExpression(text);
        substitute(expression);
        return resolve(std::move(expression), m_scope);
    }

private:
    /// Whether it follows from an axis.
    bool substitute(Expression& expression) {
        if (++m_nodes > 100000 || m_chain.size() > 200)
            refuse("It depends on too many constants.");
        bool follows = false;
        for (Expression& operand : expression.operands)
            follows |= substitute(operand);
        const std::string name = expression.name;
        if (expression.op != Expression::Op::Name || m_fixed.contains(name))
            return follows;
        if (contains(m_chain, name))
            refuse("{} depends on itself.", name);
        m_chain.push_back(name);
        const Sweep* axis = findNamed(m_setup.sweep, name);
        follows = axis || substituteSetting(expression);
        if (axis && !numbersOf(*axis))
            expression = choiceAmong(*axis, expression, 0, axis->values.size());
        m_chain.pop_back();
        if (!follows)
            m_fixed.insert(name);
        return follows;
    }

    bool substituteSetting(Expression& name) {
        const Setting* define = findNamed(m_setup.defines, name.name);
        const Setting* setting = define ? define : findNamed(m_setup.constants, name.name);
        if (!setting)
            return false;
        Expression value = within(name.name, {}, [&] { return parseExpression(setting->value.text); });
        if (!substitute(value))
            return false;
        name = std::move(value);
        return true;
    }

    Expression choiceAmong(const Sweep& axis, const Expression& position, std::size_t first, std::size_t end) {
        if (end - first == 1) {
            Expression value = within(axis.name, {}, [&] { return parseExpression(axis.values[first]); });
            substitute(value);
            return value;
        }
        const std::size_t middle = (first + end) / 2;
        const Expression isEarly{.op = Expression::Op::Less, .operands = {position, {.value = Number::whole(middle)}}};
        return {.op = Expression::Op::Select,
                .operands = {isEarly, choiceAmong(axis, position, first, middle),
                             choiceAmong(axis, position, middle, end)}};
    }

    const Setup& m_setup;
    Scope m_scope;
    Strings m_chain;
    std::set<std::string> m_fixed; ///< Names that follow from no axis.
    std::size_t m_nodes = 0;
};

} // namespace

SweepConditions::SweepConditions(const Setup& setup) {
    for (const Sweep& axis : setup.sweep) {
        std::vector<Number>& choices = m_choices.emplace_back(numbersOf(axis).value_or(std::vector<Number>()));
        while (choices.size() < axis.values.size())
            choices.push_back(Number::whole(choices.size()));
        m_ranges.push_back(Bounds::around(choices));
        m_values.push_back(choices.front());
    }
    m_bounds = m_ranges;
    AxisSubstitution substitution(setup);
    for (const std::string& text : setup.sweepConditions) {
        const std::string subject = "Sweep condition " + inQuotes(text);
        addClauses(subject, within(subject, {}, [&] { return substitution.compiled(text); }));
    }
    chooseOrder();
}

void SweepConditions::addClauses(const std::string& subject, const Expression& expression) {
    if (expression.op == Expression::Op::And) {
        for (const Expression& side : expression.operands)
            addClauses(subject, side);
        return;
    }
    Clause& clause = m_clauses.emplace_back(Clause{subject, expression});
    forEachNode(expression, [&](const Expression& node) {
        if (node.op == Expression::Op::Variable)
            clause.axes.set(node.slot);
    });
}

/// The clause that is the fewest combinations away from being decided gets its axes next.
void SweepConditions::chooseOrder() {
    Axes given;
    const auto combinationsIn = [&](const Axes& axes) {
        double combinations = 1;
        for (std::size_t axis = 0; axis < m_choices.size(); ++axis)
            if (axes[axis] && !given[axis])
                combinations *= static_cast<double>(m_choices[axis].size());
        return combinations;
    };
    const auto give = [&](const Axes& axes) {
        for (std::size_t axis = 0; axis < m_choices.size(); ++axis)
            if (axes[axis] && !given[axis])
                m_order.push_back(axis);
        given |= axes;
    };
    for (auto open = mapped(m_clauses, std::mem_fn(&Clause::axes)); !open.empty();) {
        give(std::ranges::min(open, {}, combinationsIn));
        std::erase_if(open, [&](const Axes& axes) { return (axes & ~given).none(); });
    }
    give(~Axes());
}

bool SweepConditions::admit(std::size_t depth, std::size_t position) {
    const std::size_t axis = m_order[depth];
    m_values[axis] = m_choices[axis][position];
    m_bounds[axis] = {m_values[axis], m_values[axis]};
    if (depth + 1 == m_order.size())
        return std::ranges::all_of(m_clauses, [&](const Clause& clause) {
            return within(clause.subject, {}, [&] { return evaluate(clause.expression, {m_values}).isTrue(); });
        });
    Axes given;
    for (std::size_t place = 0; place < m_order.size(); ++place)
        if (place <= depth)
            given.set(m_order[place]);
        else
            m_bounds[m_order[place]] = m_ranges[m_order[place]];
    return std::ranges::all_of(m_clauses, [&](const Clause& clause) {
        const bool isAffected = clause.axes[axis] || depth == 0;
        return !isAffected || mayHold(clause, given);
    });
}

bool SweepConditions::mayHold(const Clause& clause, const Axes& given) const {
    try {
        if ((clause.axes & ~given).none())
            return evaluate(clause.expression, {m_values}).isTrue();
        const std::optional<Bounds> bounds = boundsOf(clause.expression, m_bounds);
        return !bounds || !bounds->isZero();
    } catch (const Failure&) {
        return true; // An earlier condition may guard against this, as "b > 0" does for "a % b". The last axis tells.
    }
}

} // namespace kp
