#include "setup/tracing/item_tracer.h"

#include "base/lists.h"

#include <utility>

namespace kp {
namespace {

using Op = Sketch::Op;

// After the first, loops make one pass each, so that what follows them is still seen.
constexpr long stepsForLoops = 80000;
constexpr long stepsPerItem = 100000;

} // namespace

ItemTracer::ItemTracer(const Signature& kernel, const std::vector<KernelInput>& inputs,
                       const std::vector<FunctionSketch>& functions, const LaunchValues& launch,
                       TraceRecorder& recorder)
    : m_kernel(kernel), m_functions(functions), m_launch(launch), m_recorder(recorder) {
    for (std::size_t index = 0; index < kernel.parameters.size(); ++index) {
        m_fieldValues.push_back(argumentFor(index, inputs));
        recorder.trace.reaches[index].isLocal = kernel.parameters[index].space == Space::Local;
    }
}

long ItemTracer::run(const FunctionSketch& kernel, const PerAxis& position, DataValues data) {
    m_position = position;
    m_greatestData = data == DataValues::Greatest || data == DataValues::GreatestFirst;
    m_path = {.dataIsMixed = data == DataValues::GreatestFirst || data == DataValues::LeastFirst};
    m_steps = 0;
    m_recorder.beginItem();
    m_privateCells.clear();
    m_buffersRead.reset();
    std::vector<TracedValue> arguments = m_fieldValues;
    for (std::size_t index = 0; index < arguments.size(); ++index)
        if (const Space space = m_kernel.parameters[index].space; space != Space::Private && space != Space::Sampler)
            arguments[index] = {
                .number = 0, .place = static_cast<int>(index), .target = TracedValue::Target::Parameter};
    call(kernel, std::move(arguments));
    return m_steps;
}

TracedValue ItemTracer::call(const FunctionSketch& function, std::vector<TracedValue> arguments) {
    if (m_depth > 8)
        return {};
    const std::size_t callersFrame = std::exchange(m_frame, m_variables.size());
    arguments.resize(std::max(arguments.size(), function.variables));
    append(m_variables, arguments);
    m_steps += std::ssize(arguments) / 4;
    ++m_depth;
    m_result = {};
    run(function.body);
    --m_depth;
    m_variables.resize(std::exchange(m_frame, callersFrame));
    m_flow = Flow::Onwards;
    return m_result;
}

TracedValue ItemTracer::run(const Sketch& node) {
    using Access = TraceRecorder::Access;
    if (++m_steps > stepsPerItem)
        return {};
    const auto operand = [&](std::size_t index) { return run(node.operands[index]); };
    const auto operands = [&] { return mapped(node.operands, [&](const Sketch& each) { return run(each); }); };
    const auto number = [&] { return static_cast<std::size_t>(node.value); };
    switch (node.op) {
    case Op::Constant: return {node.value};
    case Op::Get: return m_variables[m_frame + number()];
    case Op::Set: setVariable(m_frame + number(), operand(0)); return m_variables[m_frame + number()];
    case Op::Address:
        return {.number = 0, .place = static_cast<int>(m_frame + number()), .target = TracedValue::Target::Variable};
    case Op::Compose: return composed(operands());
    case Op::Part: {
        const TracedValue whole = operand(0);
        return partAt(whole, operand(1));
    }
    case Op::WithPart: {
        const std::vector<TracedValue> values = operands();
        return withPart(values[0], values[1], values[2]);
    }
    case Op::Array:
    case Op::LocalArray: return array(node);
    case Op::Offset: {
        const TracedValue pointer = operand(0);
        const TracedValue index = operand(1);
        TracedValue moved = derived(pointer, index, pointer.number + std::floor(index.number) * node.value);
        moved.target = pointer.target;
        moved.place = pointer.place;
        return moved;
    }
    case Op::Load: return access(node, Access::Load);
    case Op::Store: return access(node, Access::Store);
    case Op::Count: return access(node, Access::Count);
    case Op::Exchange: return access(node, Access::Exchange);
    case Op::Call: return call(m_functions[number()], operands());
    case Op::UseImage: return useImage(node);
    case Op::ImageSide: return {.number = m_launch.global.at(number()), .followsLaunchSize = true};
    case Op::Barrier: m_recorder.trace.usesGroups = true; return {};
    case Op::Not: {
        const Sketch::Guard guard = std::exchange(m_path.guard, opposite(m_path.guard));
        const TracedValue value = operand(0);
        m_path.guard = guard;
        return unaryResult(node.op, value);
    }
    case Op::Truncate:
    case Op::Floor:
    case Op::Log2: return unaryResult(node.op, operand(0));
    case Op::If: return branch(node);
    case Op::Loop: loop(node); return {};
    case Op::Break: m_flow = Flow::Break; return {};
    case Op::Continue: m_flow = Flow::Continue; return {};
    case Op::Return:
        m_result = node.operands.empty() ? TracedValue() : operand(0);
        m_flow = Flow::Return;
        return {};
    case Op::Unknown:
    case Op::Sequence: return sequence(node);
    default: break;
    }
    const TracedValue first = operand(0);
    return node.operands.size() == 1 ? query(node.op, first.number) : binary(node, first, operand(1));
}

TracedValue ItemTracer::sequence(const Sketch& node) {
    TracedValue result;
    for (const Sketch& operand : node.operands)
        if (m_flow == Flow::Onwards)
            result = node.op == Op::Sequence ? run(operand) : derived(result, run(operand), NAN);
    return result;
}

TracedValue ItemTracer::query(Op op, double dimension) {
    using Form = TracedValue::Form;
    if (!(dimension >= 0 && dimension < 3))
        return {};
    const auto axis = static_cast<std::size_t>(dimension);
    const auto axes = static_cast<std::uint8_t>(1U << axis);
    const double local = m_launch.local[axis];
    const auto launchSize = [](double size) { return TracedValue{.number = size, .followsLaunchSize = true}; };
    m_recorder.noteQuery(op, axis);
    switch (op) {
    case Op::GlobalId: return {.number = m_position[axis] + m_launch.offset[axis], .axes = axes};
    case Op::GroupId: return {.number = std::floor(m_position[axis] / local), .form = Form::GroupId, .axes = axes};
    case Op::LocalId:
        return {.number = std::fmod(m_position[axis], local), .form = Form::LocalId, .followsLocalId = true};
    case Op::GlobalSize: return launchSize(m_launch.global[axis]);
    case Op::GlobalOffset: return launchSize(m_launch.offset[axis]);
    case Op::LocalSize: return launchSize(local);
    default: return launchSize(std::ceil(m_launch.global[axis] / local));
    }
}

TracedValue ItemTracer::binary(const Sketch& node, const TracedValue& a, const TracedValue& b) {
    const std::size_t lanes = std::max(a.partCount(), b.partCount());
    if (lanes == 0) {
        m_recorder.noteOperation(node, a, b, m_path);
        return binaryResult(node, a, b, m_greatestData);
    }
    std::vector<TracedValue> results;
    for (std::size_t lane = 0; lane < lanes; ++lane)
        results.push_back(binary(node, a.part(lane), b.part(lane)));
    m_steps += std::ssize(results) / 2;
    return composed(std::move(results), binaryResult(node, a, b, m_greatestData));
}

TracedValue ItemTracer::condition(const Sketch& node, Sketch::Guard guard) {
    const Sketch::Guard around = m_path.guard;
    if (guard != Sketch::Guard::Inherits)
        m_path.guard = guard;
    TracedValue value = run(node);
    m_path.guard = around;
    if (value.form == TracedValue::Form::Loaded)
        m_recorder.trace.roles.conditions |= value.sources;
    return value;
}

void ItemTracer::tryOut(const Sketch& node) {
    const bool wasTentative = std::exchange(m_path.isTentative, true);
    const std::size_t kept = m_overwritten.size();
    run(node);
    for (; m_overwritten.size() > kept; m_overwritten.pop_back())
        if (auto& [slot, value] = m_overwritten.back(); slot < m_variables.size()) {
            const TracedValue& other = m_variables[slot];
            value.fromData |= value.isConstant() && (!other.isCertain() || other.number != value.number);
            m_variables[slot] = std::move(value);
        }
    m_path.isTentative = wasTentative;
    m_flow = Flow::Onwards;
}

TracedValue ItemTracer::branch(const Sketch& node) {
    const TracedValue test = condition(node.operands[0], static_cast<Sketch::Guard>(node.value));
    if (test.parts) { // Vectors choose lane by lane.
        const std::array choices{run(node.operands[2]), run(node.operands[1])};
        std::vector<TracedValue> lanes;
        for (const TracedValue& lane : *test.parts)
            lanes.push_back(std::isnan(lane.number) ? lane : choices[lane.number != 0].part(lanes.size()));
        return composed(std::move(lanes));
    }
    const bool isPointer = test.target != TracedValue::Target::None;
    const std::size_t taken = test.number != 0 || isPointer ? 1 : 2;
    if (test.isCertain())
        return run(node.operands[taken]);
    tryOut(node.operands[3 - taken]);
    TracedValue result = run(node.operands[taken]);
    m_flow = Flow::Onwards;
    result.fromData = true;
    if (std::isnan(test.number) && result.target == TracedValue::Target::None)
        result.number = NAN;
    return result;
}

void ItemTracer::loop(const Sketch& node) {
    for (int doubtfulPasses = 0; doubtfulPasses < 4;) {
        const TracedValue test = condition(node.operands[0], Sketch::Guard::Admits);
        m_recorder.trace.roles.loopBounds |= test.sources;
        doubtfulPasses += std::isnan(test.number);
        if (test.number == 0) {
            if (test.fromData)
                tryOut(node.operands[1]);
            return;
        }
        run(node.operands[1]);
        if (m_flow == Flow::Continue)
            m_flow = Flow::Onwards;
        if (m_flow == Flow::Onwards)
            run(node.operands[2]);
        if (m_flow == Flow::Return || std::exchange(m_flow, Flow::Onwards) == Flow::Break || m_steps > stepsForLoops)
            return;
    }
}

} // namespace kp
