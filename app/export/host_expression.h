#pragma once

#include "export/host_dialect.h"
#include "protocol/plan.h"

namespace kp {

/// An expression as a host computes it: in 64-bit integers and doubles, where Kernelpad has exact fractions.
struct HostExpression {
    using Op = Expression::Op;
    enum class Kind { Truth, Integer, Unsigned, Real };

    /// Name is a constant, Call turns its operand into `kind`, and Divide of integers drops the remainder.
    Op op = Op::Literal;
    Kind kind = Kind::Integer;
    Number value;     ///< Of a literal or a constant.
    std::string name; ///< The host's, for a constant or a variable.
    std::size_t slot = 0;
    Scalar scalar = Scalar::UChar; ///< Of an element's number. Its operands are the index and the lane.
    bool isNonNegative = false;    ///< False if that is not plain to see.
    bool isArray = false;          ///< It differs from element to element, so NumPy computes it for all at once.
    std::vector<HostExpression> operands;

    static HostExpression literal(const Number& value);
    static HostExpression variable(std::string name, std::size_t slot, bool isArray = false);
    static HostExpression of(Op op, Kind kind, std::vector<HostExpression> operands);
};

/// The type in which a kind is computed.
Scalar scalarOf(HostExpression::Kind kind);
/// What can be assigned to that type.
HostExpression::Kind kindOf(Scalar scalar);

/// What an expression's names stand for.
struct HostScope {
    std::map<std::string, HostExpression> symbols; ///< By the setup's names.
    const std::vector<BufferPlan>* buffers = nullptr;
    bool readsDevice = false; ///< As 'until' does; a fill reads the starting values.
};

/// The ways to write an expression, the most readable first. Each may be wrong for some values, so the caller tries
/// them. `text` is the user's, which still names the constants that `planned` has worked out.
std::vector<HostExpression> translationsOf(const std::string& text, const Expression& planned, const HostScope& scope,
                                           HostExpression::Kind kind);

/// What a host program computes. Either member holds it, as the expression's kind says.
struct HostValue {
    Wide whole = 0;
    double real = 0;
};

struct HostBindings {
    std::span<const std::int64_t> variables;
    /// Null if there is no such number.
    std::function<const std::byte*(std::size_t buffer, std::int64_t index, std::int64_t lane)> number;
};

/// Nothing on an overflow, and wherever the host languages would disagree.
std::optional<HostValue> hostValueOf(const HostExpression& expression, const HostBindings& bindings);

/// Gives the code for one number of a buffer. `mayBeOutside`: it stands in a branch that NumPy computes for all.
using ElementWriter = std::function<std::string(const HostExpression& element, const std::string& index,
                                                const std::string& lane, bool mayBeOutside)>;

std::string codeOf(const HostExpression& expression, const HostDialect& dialect, const ElementWriter& element = {});
/// As codeOf(), in brackets where a multiplication or comparison beside it needs them.
std::string factorOf(const HostExpression& expression, const HostDialect& dialect);
/// As codeOf(), for assigning to a number of that type.
std::string codeAs(Scalar scalar, const HostExpression& expression, const HostDialect& dialect,
                   const ElementWriter& element = {});

} // namespace kp
