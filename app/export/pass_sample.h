#pragma once

#include "export/host_expression.h"

namespace kp {

/// The values that the counters take at one place in the loops: all of them, or for long loops the first and the last.
class PassSample {
public:
    PassSample entering(const StepPlan& step) const;
    /// The most readable translation that has the planned value in these passes. It refuses if there is none.
    HostExpression translate(const std::string& text, const Expression& planned, const HostScope& scope,
                             Scalar scalar) const;

private:
    using Counters = std::vector<std::int64_t>;

    /// Nothing if it has no value in a pass that an until condition may well forestall.
    std::optional<Number> valueOf(const Expression& planned, const Counters& counters, Scalar scalar) const;

    std::vector<Counters> m_passes{Counters()};
    bool m_mayEndEarly = false;
};

} // namespace kp
