#include "export/pass_sample.h"

#include "base/lists.h"

#include <cmath>

namespace kp {
namespace {

constexpr std::size_t maxPasses = 1 << 14;

bool agrees(const HostValue& value, const Number& wanted, Scalar scalar, bool isConstant) {
    if (!isFloating(scalar))
        return value.whole == wanted.asWhole();
    if (!isConstant) // A counter times 0.1 is exact in Kernelpad, and rounded twice in a double.
        return value.real == wanted.real() ||
               std::abs(value.real - wanted.real()) <= 1e-12 * std::max(1.0, std::abs(wanted.real()));
    return visitScalar(scalar,
                       [&]<class T>(T) { return static_cast<double>(roundedTo<T>(value.real)) == wanted.real(); });
}

} // namespace

std::optional<Number> PassSample::valueOf(const Expression& planned, const Counters& counters, Scalar scalar) const {
    try {
        const std::vector<Number> numbers = mapped(counters, Number::whole);
        const Number value = evaluate(planned, {numbers});
        std::array<std::byte, 8> bytes{};
        value.store(scalar, bytes.data());
        return value;
    } catch (const Failure&) {
        if (!m_mayEndEarly)
            throw;
        return std::nullopt;
    }
}

PassSample PassSample::entering(const StepPlan& step) const {
    PassSample inner;
    inner.m_passes.clear();
    inner.m_mayEndEarly = m_mayEndEarly || step.until;
    for (Counters counters : m_passes) {
        const auto repeat =
            static_cast<std::int64_t>(valueOf(step.repeat, counters, Scalar::Long).value_or(Number()).asCount());
        const auto share = static_cast<std::int64_t>(maxPasses / m_passes.size());
        counters.push_back(0);
        for (std::int64_t pass = 0; pass < std::min(repeat, share); ++pass) {
            counters.back() = pass + 1 == share && share > 1 ? repeat - 1 : pass;
            inner.m_passes.push_back(counters);
        }
    }
    return inner;
}

HostExpression PassSample::translate(const std::string& text, const Expression& planned, const HostScope& scope,
                                     Scalar scalar) const {
    const std::span passes(m_passes.begin(), std::min(m_passes.size(), planned.isConstant() ? 1 : maxPasses));
    const auto wanted = mapped(passes, [&](const Counters& counters) { return valueOf(planned, counters, scalar); });
    for (const HostExpression& translation : translationsOf(text, planned, scope, kindOf(scalar))) {
        bool isRight = true;
        for (std::size_t index = 0; index < passes.size() && isRight; ++index) {
            const std::optional<HostValue> value = hostValueOf(translation, {passes[index]});
            isRight = !wanted[index] || (value && agrees(*value, *wanted[index], scalar, planned.isConstant()));
        }
        if (isRight)
            return translation;
    }
    if (planned.isConstant())
        return HostExpression::literal(planned.value);
    fail(Status::Unsupported, "{} cannot be exported: in 64-bit integers and doubles it would have other values.",
         inQuotes(text));
}

} // namespace kp
