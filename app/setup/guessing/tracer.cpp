#include "setup/guessing/tracer.h"

#include "base/lists.h"

#include <bit>
#include <utility>

namespace kp {
namespace {

using Op = Sketch::Op;
using Position = std::array<double, 3>;

constexpr long stepsPerItem = 100000;
constexpr long stepsPerTrace = 400000;

struct Value {
    double number = NAN; ///< NaN if unknown. For a pointer, its offset in bytes.
    int buffer = -1;
    double arrayBytes = 0; ///< Of the local or private array that it points into.
    Parameters sources;
    Parameters strides;
    unsigned axes = 0; ///< The ids that it depends on.
    bool isGroupId = false;
    bool fromData = false; ///< So `number` is only one of its possible values.

    bool isCertain() const { return !std::isnan(number) && !fromData; }
};

Value mix(const Value& a, const Value& b, double number) {
    return {
        number, -1, 0, a.sources | b.sources, a.strides | b.strides, a.axes | b.axes, false, a.fromData || b.fromData};
}

double bitwise(Op op, double a, double b) {
    if (!(std::abs(a) < 0x1p62 && std::abs(b) < 0x1p62))
        return NAN;
    const auto x = static_cast<std::int64_t>(a);
    const auto y = static_cast<std::int64_t>(b);
    return static_cast<double>(op == Op::BitAnd ? x & y : op == Op::BitOr ? x | y : x ^ y);
}

double arithmetic(Op op, double a, double b) {
    if (std::isnan(a) || std::isnan(b))
        return NAN;
    switch (op) {
    case Op::Add: return a + b;
    case Op::Subtract: return a - b;
    case Op::Multiply: return a * b;
    case Op::Divide: return b == 0 ? NAN : a / b;
    case Op::Remainder: return std::fmod(a, b);
    case Op::ShiftLeft: return a * std::exp2(b);
    case Op::ShiftRight: return std::floor(a / std::exp2(b));
    case Op::Less: return a < b;
    case Op::LessEqual: return a <= b;
    case Op::Equal: return a == b;
    case Op::Min: return std::min(a, b);
    case Op::Max: return std::max(a, b);
    default: return bitwise(op, a, b);
    }
}

class Tracer {
public:
    Tracer(const Signature& kernel, const std::vector<FunctionSketch>& functions, const TrialLaunch& launch)
        : m_kernel(kernel), m_functions(functions), m_launch(launch) {
        trace.reaches.resize(kernel.parameters.size());
    }

    /// Returns the steps that it took. Buffers seem to hold their greatest values, or their least.
    long runItem(const FunctionSketch& function, const Position& position, bool greatestData) {
        m_position = position;
        m_greatestData = greatestData;
        m_steps = 0;
        std::vector<Value> arguments;
        for (const Parameter& parameter : m_kernel.parameters) {
            const std::size_t index = arguments.size();
            Value& value = arguments.emplace_back();
            value.number = parameter.space == Space::Private ? m_launch.values[index] : 0;
            value.buffer = parameter.space == Space::Private ? -1 : static_cast<int>(index);
            value.sources[index % value.sources.size()] = parameter.space == Space::Private;
        }
        call(function, std::move(arguments));
        return m_steps;
    }

    Trace trace;

private:
    enum class Flow { Onwards, Break, Continue, Return };

    Value call(const FunctionSketch& function, std::vector<Value> arguments) {
        if (m_depth > 8)
            return {};
        arguments.resize(std::max(arguments.size(), function.variables));
        std::swap(arguments, m_variables);
        ++m_depth;
        m_result = {};
        run(function.body);
        --m_depth;
        m_variables = std::move(arguments);
        m_flow = Flow::Onwards;
        return m_result;
    }

    Value run(const Sketch& node) {
        if (++m_steps > stepsPerItem)
            return {};
        const auto operand = [&](std::size_t index) { return run(node.operands[index]); };
        switch (node.op) {
        case Op::Constant: return {node.value};
        case Op::Get: return m_variables[static_cast<std::size_t>(node.value)];
        case Op::Set: return m_variables[static_cast<std::size_t>(node.value)] = operand(0);
        case Op::Array: return {.number = 0, .arrayBytes = operand(0).number};
        case Op::Offset: {
            const Value pointer = operand(0);
            const Value index = operand(1);
            Value moved = mix(pointer, index, pointer.number + std::floor(index.number) * node.value);
            moved.buffer = pointer.buffer;
            moved.arrayBytes = pointer.arrayBytes;
            return moved;
        }
        case Op::Load:
        case Op::Store: return access(node);
        case Op::Call:
            return call(m_functions[static_cast<std::size_t>(node.value)],
                        mapped(node.operands, [&](const Sketch& argument) { return run(argument); }));
        case Op::ImageSide: return {m_launch.global[0]};
        case Op::Barrier: trace.usesGroups = true; return {};
        case Op::Truncate:
        case Op::Not: {
            Value value = operand(0);
            value.number = node.op == Op::Truncate ? std::trunc(value.number) : arithmetic(Op::Equal, value.number, 0);
            return value;
        }
        case Op::If: return branch(node);
        case Op::Loop: loop(node); return {};
        case Op::Break: m_flow = Flow::Break; return {};
        case Op::Continue: m_flow = Flow::Continue; return {};
        case Op::Return:
            m_result = node.operands.empty() ? Value() : operand(0);
            m_flow = Flow::Return;
            return {};
        case Op::Unknown:
        case Op::UseImage:
        case Op::Sequence: return sequence(node);
        default: break;
        }
        const Value first = operand(0);
        return node.operands.size() == 1 ? query(node.op, first.number) : binary(node.op, first, operand(1));
    }

    Value sequence(const Sketch& node) {
        Value result;
        for (const Sketch& operand : node.operands)
            if (m_flow == Flow::Onwards)
                result = node.op == Op::Sequence ? run(operand) : mix(result, run(operand), NAN);
        return result;
    }

    Value query(Op op, double dimension) {
        if (!(dimension >= 0 && dimension < 3))
            return {};
        const auto axis = static_cast<std::size_t>(dimension);
        const double local = m_launch.local[axis];
        if (op == Op::GlobalId || op == Op::LocalId || op == Op::GroupId)
            trace.dimensions = std::max(trace.dimensions, axis + 1);
        trace.usesGroups |= op != Op::GlobalId && op != Op::GlobalSize;
        switch (op) {
        case Op::GlobalId: return {.number = m_position[axis] + m_launch.offset[axis], .axes = 1U << axis};
        case Op::GroupId:
            return {.number = std::floor(m_position[axis] / local), .axes = 1U << axis, .isGroupId = true};
        case Op::LocalId: return {std::fmod(m_position[axis], local)};
        case Op::GlobalSize: return {m_launch.global[axis]};
        case Op::LocalSize: return {local};
        default: return {std::ceil(m_launch.global[axis] / local)};
        }
    }

    void notice(Op op, const Value& a, const Value& b, Value& result) {
        const bool oneAxis = std::has_single_bit(a.axes) && b.axes == 0 && b.isCertain() && !a.fromData;
        const auto axis = static_cast<std::size_t>(std::countr_zero(a.axes));
        if ((op == Op::Less || op == Op::LessEqual) && oneAxis && a.strides.none() &&
            b.number > trace.bounds[axis].value)
            trace.bounds[axis] = {b.number, b.sources};
        if (op == Op::Multiply && oneAxis && a.isGroupId && b.sources.none())
            trace.groupFactors[axis].insert(b.number);
        if (op != Op::Multiply || b.axes != 0 || b.fromData)
            return;
        result.strides |= b.sources;
        for (std::size_t each = 0; each < 3; ++each)
            trace.idFactors[each] |= a.axes >> each & 1 ? b.sources : Parameters();
    }

    Value binary(Op op, const Value& a, const Value& b) {
        Value result = mix(a, b, arithmetic(op, a.number, b.number));
        notice(op, a, b, result);
        notice(op, b, a, result);
        // A mask, a remainder or a clamp confines a value that is not known.
        const Value& limit = b.isCertain() ? b : a;
        const bool confined = (op == Op::Remainder && b.isCertain()) || op == Op::BitAnd ||
                              (std::isnan(result.number) && (op == Op::Min || op == Op::Max));
        if (confined && a.isCertain() != b.isCertain() && limit.number >= 0) {
            result.number = op == Op::Max    ? (m_greatestData ? NAN : limit.number)
                            : m_greatestData ? limit.number - (op == Op::Remainder)
                                             : 0;
            result.fromData = true;
        }
        return result;
    }

    Value access(const Sketch& node) {
        const Value pointer = run(node.operands[0]);
        const Value stored = node.op == Op::Store ? run(node.operands[1]) : Value();
        trace.indices |= pointer.sources;
        trace.strides |= pointer.strides;
        if (pointer.arrayBytes > 0 && m_doubt == 0)
            trace.arraysOverrun |= pointer.number < 0 || pointer.number + node.value > pointer.arrayBytes;
        if (pointer.buffer < 0)
            return stored;
        const auto buffer = static_cast<std::size_t>(pointer.buffer);
        Reach& reach = trace.reaches[buffer];
        reach.bytes = std::fmax(reach.bytes, pointer.number + node.value);
        reach.belowStart |= pointer.number < 0 && !pointer.fromData;
        reach.unknown |= std::isnan(pointer.number);
        reach.followsIds |= pointer.axes != 0;
        reach.followsData |= pointer.fromData;
        reach.strides |= pointer.strides;
        if (node.op == Op::Store || m_kernel.parameters[buffer].space == Space::Local)
            return stored;
        Value loaded{.number = m_greatestData ? m_launch.values[buffer] : 0, .fromData = true};
        loaded.sources[buffer % loaded.sources.size()] = true;
        return loaded;
    }

    /// Runs code that may or may not be reached, for its accesses alone.
    void tryOut(const Sketch& node) {
        const std::vector<Value> variables = m_variables;
        m_steps += std::ssize(variables) / 4;
        ++m_doubt;
        run(node);
        --m_doubt;
        m_variables = variables;
        m_flow = Flow::Onwards;
    }

    Value branch(const Sketch& node) {
        const Value condition = run(node.operands[0]);
        const std::size_t taken = condition.number != 0 ? 1 : 2;
        if (!condition.isCertain())
            tryOut(node.operands[3 - taken]);
        Value result = run(node.operands[taken]);
        if (!condition.isCertain()) {
            m_flow = Flow::Onwards;
            result.fromData = true;
        }
        result.number = std::isnan(condition.number) && result.buffer < 0 ? NAN : result.number;
        return result;
    }

    void loop(const Sketch& node) {
        for (int doubtfulPasses = 0; doubtfulPasses < 4 && m_steps < stepsPerItem;) {
            const Value condition = run(node.operands[0]);
            trace.loopBounds |= condition.sources;
            doubtfulPasses += std::isnan(condition.number);
            if (condition.number == 0)
                return condition.fromData ? tryOut(node.operands[1]) : void();
            run(node.operands[1]);
            if (m_flow == Flow::Continue)
                m_flow = Flow::Onwards;
            if (m_flow == Flow::Onwards)
                run(node.operands[2]);
            if (m_flow == Flow::Return || std::exchange(m_flow, Flow::Onwards) == Flow::Break)
                return;
        }
    }

    const Signature& m_kernel;
    const std::vector<FunctionSketch>& m_functions;
    const TrialLaunch& m_launch;
    Position m_position{};
    bool m_greatestData = true;
    std::vector<Value> m_variables;
    Value m_result;
    Flow m_flow = Flow::Onwards;
    long m_steps = 0;
    int m_depth = 0;
    int m_doubt = 0;
};

/// Work-items near the corners of the launch and of its first and last groups, the most telling first.
std::vector<Position> edgesOf(const TrialLaunch& launch) {
    std::vector<Position> positions;
    for (const int inset : {0, -1, 1, 2, 3, 4, 8, -2})
        for (const unsigned farSides : {7, 0, 1, 2, 4, 3, 5, 6}) {
            Position position{};
            for (std::size_t axis = 0; axis < 3; ++axis) {
                const double last = launch.global[axis] - 1;
                const double depth = std::min(last, inset == -1   ? launch.local[axis] - 1
                                                    : inset == -2 ? std::floor(last / 2)
                                                                  : inset);
                position[axis] = farSides >> axis & 1 ? last - depth : depth;
            }
            if (!contains(positions, position))
                positions.push_back(position);
        }
    return positions;
}

} // namespace

Trace traceKernel(const Signature& kernel, const std::vector<FunctionSketch>& functions, const TrialLaunch& launch) {
    Tracer tracer(kernel, functions, launch);
    const FunctionSketch* function = findNamed(functions, kernel.name);
    if (!function)
        return tracer.trace;
    long total = 0;
    long most = 0;
    for (const Position& position : edgesOf(launch)) {
        if (total > stepsPerTrace)
            break;
        const long steps = tracer.runItem(*function, position, true);
        most = std::max(most, steps);
        total += steps;
    }
    tracer.runItem(*function, {}, false);
    tracer.trace.work = static_cast<double>(most) * launch.global[0] * launch.global[1] * launch.global[2];
    return tracer.trace;
}

} // namespace kp
