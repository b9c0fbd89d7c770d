#include "setup/tracing/trace_recorder.h"

#include <bit>

namespace kp {
namespace {

using Op = Sketch::Op;
using ValueForm = TracedValue::Form;
using Guard = Sketch::Guard;

/// The dimension of a value that is more or less one id.
std::optional<std::size_t> soleAxisOf(const TracedValue& value) {
    if (!std::has_single_bit(value.axes) || value.fromData)
        return std::nullopt;
    return std::countr_zero(value.axes);
}

} // namespace

void TraceRecorder::noteQuery(Op op, std::size_t axis) {
    if (op == Op::GlobalId || op == Op::LocalId || op == Op::GroupId)
        trace.dimensions = std::max(trace.dimensions, axis + 1);
    trace.axes[axis].usesGlobalId |= op == Op::GlobalId || op == Op::GroupId;
    trace.axes[axis].usesLocalId |= op == Op::LocalId;
    trace.usesGroups |= op != Op::GlobalId && op != Op::GlobalSize && op != Op::GlobalOffset;
}

void TraceRecorder::noteComparison(const TracedValue& id, const TracedValue& limit, Guard keepsBelow) {
    if (id.fromData && limit.isUniform() && limit.form == ValueForm::Input)
        trace.roles.thresholds |= limit.sources;
    if (!limit.isUniform() || id.fromData)
        return;
    if (id.form == ValueForm::LocalId && limit.isConstant())
        trace.groupHints.insert(limit.number);
    const Inputs plain = limit.form == ValueForm::Input ? limit.sources : Inputs();
    if (id.axes != 0 && keepsBelow == Guard::Excludes) {
        trace.roles.lowerBounds |= plain;
        return;
    }
    if (std::popcount(id.axes) > 1)
        trace.roles.totals |= plain;
    const auto axis = soleAxisOf(id);
    if (!axis || (id.strides.any() && !id.followsLocalId) || limit.followsLaunchSize)
        return;
    if (keepsBelow == Guard::Admits)
        trace.roles.upperBounds |= plain;
    IdBound bound{limit.number, limit.sources, (limit.strides & limit.sources).count() > 1,
                  id.form == ValueForm::GroupId};
    if (id.form == ValueForm::Quotient && id.sources.any()) // id / width < height
        bound = {limit.number * limit.number, limit.sources | id.sources, true};
    IdBound& guard = trace.axes[*axis].guard;
    if (std::pair(bound.scalars.any(), bound.value) > std::pair(guard.scalars.any(), guard.value))
        guard = bound;
}

void TraceRecorder::noteEdge(const TracedValue& id, const TracedValue& last) {
    const auto axis = soleAxisOf(id);
    if (!axis || id.strides.any() || id.form == ValueForm::GroupId || !last.isUniform() || last.followsLaunchSize ||
        last.form == ValueForm::Input)
        return;
    if (IdBound& edge = trace.axes[*axis].edge; last.number + 1 > edge.value)
        edge = {last.number + 1, last.sources};
}

void TraceRecorder::noteFactor(const TracedValue& id, const TracedValue& factor) {
    if (!factor.isUniform())
        return;
    if (id.form == ValueForm::LocalId && factor.isConstant())
        trace.groupHints.insert(factor.number);
    for (std::size_t axis = 0; axis < 3; ++axis) {
        if ((id.axes >> axis & 1) == 0)
            continue;
        AxisUse& use = trace.axes[axis];
        use.factors |= factor.sources;
        if (id.form == ValueForm::GroupId && factor.isConstant())
            use.groupFactors.insert(factor.number);
        if (id.form == ValueForm::GroupId && factor.form == ValueForm::Input)
            use.groupScalars |= factor.sources;
    }
}

void TraceRecorder::noteOperation(const Sketch& node, const TracedValue& a, const TracedValue& b, const Path& path) {
    InputRoles& roles = trace.roles;
    switch (node.op) {
    case Op::Less:
    case Op::LessEqual:
        noteComparison(a, b, path.guard);
        noteComparison(b, a, opposite(path.guard));
        if (a.fromData && b.fromData && b.form == ValueForm::Loaded)
            roles.spans |= a.sources & b.sources;
        break;
    case Op::Equal:
    case Op::Min:
        noteEdge(a, b);
        noteEdge(b, a);
        break;
    case Op::Subtract:
        if (a.isConstant() && a.number == 0)
            roles.negated |= b.form == ValueForm::Input ? b.sources : Inputs();
        else if (a.sources.any() || std::fmod(a.number, 2) == 1)
            noteEdge(b, a); // n - 1 - i
        if (a.form == ValueForm::Loaded && b.form == ValueForm::Loaded)
            roles.spans |= a.sources & b.sources;
        break;
    case Op::Multiply:
        noteFactor(a, b);
        noteFactor(b, a);
        break;
    case Op::ShiftLeft:
    case Op::ShiftRight: roles.exponents |= b.sources; break;
    case Op::Divide:
    case Op::Remainder:
        roles.divisors |= b.sources;
        if (const auto axis = soleAxisOf(a); axis && b.form == ValueForm::Input && node.op == Op::Divide)
            trace.axes[*axis].divisors |= b.sources;
        if (b.number == 0 && b.isUniform() && !path.isTentative && m_divisionsByZero.insert(&node).second)
            ++trace.divisionsByZero;
        break;
    default: break;
    }
}

void TraceRecorder::noteLocalAccess(Reach& reach, Access access, double end) {
    double& read = m_bytesReadByItem[&reach];
    if (access == Access::Store && end > read)
        reach.bytesWritten = std::max(reach.bytesWritten, end);
    else if (end < HUGE_VAL)
        read = std::max(read, end);
}

void TraceRecorder::noteAccess(Access access, const TracedValue& pointer, double size, const Path& path) {
    const bool isParameter = pointer.target == TracedValue::Target::Parameter;
    Reach& reach = isParameter ? trace.reaches[static_cast<std::size_t>(pointer.place)] : trace.arrays[pointer.place];
    const double end = pointer.number + size;
    trace.roles.indices |= pointer.sources;
    trace.roles.strides |= pointer.strides;
    reach.bytes = std::fmax(reach.bytes, end);
    reach.strides |= pointer.strides;
    reach.unknown |= std::isnan(pointer.number);
    reach.followsIds |= pointer.axes != 0 || pointer.followsLocalId;
    reach.followsData |= pointer.fromData;
    reach.followsLaunchSize |= pointer.followsLaunchSize;
    reach.isStored |= access == Access::Store;
    reach.isCounted |= access == Access::Count;
    reach.isExchanged |= access == Access::Exchange;
    if (reach.isLocal)
        noteLocalAccess(reach, access, pointer.isCertain() ? end : HUGE_VAL);
    if (pointer.number < 0 && !pointer.fromData) {
        reach.belowStart = true;
        reach.underruns |= pointer.sources;
    }
    if (!path.isTentative && !path.dataIsMixed) {
        reach.dataGoesBelowStart |= pointer.number < 0 && pointer.fromData;
        reach.overruns |= !isParameter && (pointer.number < 0 || end > arraySizes[pointer.place]);
    }
    if (reach.isLocal && !isParameter)
        trace.groupHints.insert(arraySizes[pointer.place] / size);
    if (firstAccesses && pointer.isCertain() && access <= Access::Store) {
        const auto [first, isNew] = firstAccesses->try_emplace(&reach, pointer.number, access);
        if (access > first->second.second)
            first->second = {pointer.number, access};
    }
}

void TraceRecorder::noteImageAccess(std::size_t parameter, const TracedValue& coordinates, bool mustBeInside,
                                    const Path& path) {
    constexpr double mostPixels = 512; // Data that goes further is not meant to be random.
    Reach& reach = trace.reaches[parameter];
    for (std::size_t axis = 0; axis < 3 && mustBeInside && !path.isTentative; ++axis) {
        const TracedValue coordinate = coordinates.part(axis);
        trace.roles.indices |= coordinate.sources;

        if (coordinate.number <= mostPixels || !coordinate.fromData)
            reach.pixels[axis] = std::fmax(reach.pixels[axis], std::floor(coordinate.number) + 1);
        if (coordinate.number < 0 && !coordinate.fromData) {
            reach.belowStart = true;
            reach.underruns |= coordinate.sources;
        }
    }
}

} // namespace kp
