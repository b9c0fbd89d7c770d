#pragma once

#include "data/expressions/expression_bounds.h"
#include "jobs/tune/sweep_space.h"

#include <bitset>

namespace kp {

/// A sweep's `where`, to be tested while only some of the axes have values.
class SweepConditions {
public:
    static constexpr std::size_t mostAxes = 32;

    explicit SweepConditions(const Setup& setup);

    /// The axes, in an order that decides the conditions early.
    const std::vector<std::size_t>& order() const { return m_order; }
    /// Gives axis order()[depth] the value at `position`, after those before it. False if the conditions cannot hold,
    /// whatever the later axes get. For the last axis the answer is exact.
    bool admit(std::size_t depth, std::size_t position);

private:
    using Axes = std::bitset<mostAxes>;

    /// A condition, or one side of its &&.
    struct Clause {
        std::string subject;
        Expression expression; ///< Its variables are the axes.
        Axes axes;
    };

    void addClauses(const std::string& subject, const Expression& expression);
    void chooseOrder();
    bool mayHold(const Clause& clause, const Axes& given) const;

    std::vector<Clause> m_clauses;
    std::vector<std::size_t> m_order;
    std::vector<std::vector<Number>> m_choices; ///< For each axis, what its variable may be.
    std::vector<Bounds> m_ranges;               ///< Of each axis's choices.
    std::vector<Number> m_values;
    std::vector<Bounds> m_bounds; ///< The value of an axis that has one, else its range.
};

} // namespace kp
