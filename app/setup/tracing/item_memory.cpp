#include "setup/tracing/item_tracer.h"

// What a traced work-item finds in its arguments, variables, arrays, buffers and images.

namespace kp {
namespace {

using PointsAt = TracedValue::Target;

/// Nests the values of a type's fields as its members are nested.
TracedValue nested(const Type& type, const std::vector<TracedValue>& fields, std::size_t& next) {
    if (type.kind == Type::Kind::Scalar)
        return next < fields.size() ? fields[next++] : TracedValue();
    std::vector<TracedValue> parts;
    for (std::size_t item = 0; !type.isRecord() && item < type.count && next < fields.size(); ++item)
        parts.push_back(nested(type.kind == Type::Kind::Array ? type.members.at(0).type : Type(), fields, next));
    for (const Member& member : type.members)
        if (type.isRecord())
            parts.push_back(countsAsField(type, member) ? nested(member.type, fields, next) : TracedValue());
    return composed(std::move(parts));
}

} // namespace

TracedValue ItemTracer::argumentFor(std::size_t parameter, const std::vector<KernelInput>& inputs) const {
    std::vector<TracedValue> fields;
    for (const double number : m_launch.arguments[parameter].fields)
        fields.push_back({.number = number, .form = TracedValue::Form::Input});
    if (fields.empty())
        return {};
    const Type& type = m_kernel.parameters[parameter].type;
    if (type.kind == Type::Kind::Scalar)
        fields[0].sources = onlyInput(parameter);
    for (std::size_t index = 0; index < inputs.size(); ++index)
        if (const KernelInput& input = inputs[index]; input.parameter == parameter && input.field)
            if (*input.field < fields.size())
                fields[*input.field].sources = onlyInput(index);
    std::size_t next = 0;
    return nested(type, fields, next);
}

void ItemTracer::setVariable(std::size_t slot, TracedValue value) {
    if (m_path.isTentative)
        m_overwritten.emplace_back(slot, std::move(m_variables[slot]));
    m_variables[slot] = std::move(value);
}

TracedValue ItemTracer::array(const Sketch& node) {
    const auto number = static_cast<int>(node.value);
    if (m_recorder.arraySizes.emplace(number, node.operands[0].value).second) {
        m_recorder.trace.arrays[number].isLocal = node.op == Sketch::Op::LocalArray;
        if (node.operands.size() > 1)
            m_tables[number] = &node;
    }
    return {.number = 0, .place = number, .target = PointsAt::Array};
}

TracedValue ItemTracer::access(const Sketch& node, TraceRecorder::Access kind) {
    using Access = TraceRecorder::Access;
    const TracedValue pointer = run(node.operands[0]);
    TracedValue stored;
    for (std::size_t index = 1; index < node.operands.size(); ++index)
        stored = run(node.operands[index]);
    const auto place = static_cast<std::size_t>(pointer.place);
    if (pointer.target == PointsAt::None) {
        m_recorder.trace.writes |= kind != Access::Load;
        return kind == Access::Store ? stored : TracedValue();
    }
    if (pointer.target == PointsAt::Variable) {
        const bool isWhole = pointer.number == 0 && kind <= Access::Store;
        if (kind != Access::Load && place < m_variables.size())
            setVariable(place, isWhole ? stored : TracedValue());
        return isWhole && place < m_variables.size() ? m_variables[place] : TracedValue();
    }

    m_recorder.noteAccess(kind, pointer, node.value, m_path);
    Trace& trace = m_recorder.trace;
    const bool isBuffer = pointer.target == PointsAt::Parameter && !trace.reaches[place].isLocal;
    const bool isPrivate = pointer.target == PointsAt::Array && !trace.arrays[pointer.place].isLocal;
    trace.writes |= isBuffer && kind != Access::Load;
    if (kind == Access::Count) { // It may hand out a place to each work-item.
        const double items = isBuffer ? m_launch.items() : m_launch.groupItems();
        return {.number = m_greatestData ? items - 1 : 0, .fromData = true};
    }
    if (kind == Access::Load && isBuffer)
        return loadFromBuffer(pointer);
    if (kind == Access::Load)
        return isPrivate ? loadFromArray(pointer, node.value) : TracedValue();
    // A buffer that is also read at such places is a tally, whose indices are meant to repeat.
    if (kind == Access::Store && isBuffer && pointer.fromData && !m_kernel.parameters[place].isRead)
        trace.roles.targets |= pointer.sources;
    if (isPrivate && !std::isnan(pointer.number) && !m_path.isTentative)
        m_privateCells[{pointer.place, pointer.number}] = stored;
    return kind == Access::Store ? stored : TracedValue();
}

TracedValue ItemTracer::loadFromBuffer(const TracedValue& pointer) {
    const auto place = static_cast<std::size_t>(pointer.place);
    const ArgumentValues& values = m_launch.arguments[place];
    if (!values.fields.empty())
        return m_fieldValues[place];
    if (values.step != 0) {
        const auto size = static_cast<double>(m_kernel.parameters[place].type.size);
        return derived(pointer, {}, pointer.number / size * values.step);
    }
    // Mixed data alternates within each buffer, which shows the greatest difference between two of its values.
    const bool isOther = m_path.dataIsMixed && has(m_buffersRead, place);
    m_buffersRead ^= onlyInput(place);
    return {.number = m_greatestData != isOther ? values.greatest : values.least,
            .sources = onlyInput(place),
            .form = TracedValue::Form::Loaded,
            .fromData = true};
}

TracedValue ItemTracer::loadFromArray(const TracedValue& pointer, double size) {
    TracedValue value;
    if (std::isnan(pointer.number))
        return value;
    if (const auto table = m_tables.find(pointer.place); table != m_tables.end()) {
        const std::vector<Sketch>& items = table->second->operands;
        const double position = 1 + pointer.number / size;
        if (position >= 1 && position < static_cast<double>(items.size()) && !pointer.fromData)
            value = run(items[static_cast<std::size_t>(position)]);
    } else if (const auto cell = m_privateCells.find({pointer.place, pointer.number}); cell != m_privateCells.end()) {
        value = cell->second;
    }
    value.fromData |= pointer.fromData;
    return value;
}

TracedValue ItemTracer::useImage(const Sketch& node) {
    const TracedValue image = run(node.operands[0]);
    const TracedValue coordinates = run(node.operands[1]);
    const double sampler = run(node.operands[2]).number;
    const bool isWrite = node.operands.size() > 3;
    if (isWrite)
        run(node.operands[3]);
    m_recorder.trace.writes |= isWrite;
    if (image.target != PointsAt::Parameter)
        return {};
    // The four lowest bits of a sampler make coordinates normalized, or keep them inside.
    m_recorder.noteImageAccess(static_cast<std::size_t>(image.place), coordinates, std::fmod(sampler, 16) == 0, m_path);
    return isWrite ? TracedValue() : loadFromBuffer(image);
}

} // namespace kp
