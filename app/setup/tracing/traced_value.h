#pragma once

#include "protocol/sketch.h"
#include "setup/tracing/trace.h"

#include <memory>

namespace kp {

/// A value in a traced work-item, and where it came from.
struct TracedValue {
    enum class Target : std::uint8_t { None, Parameter, Array, Variable };
    /// What the value is as a whole. Arithmetic makes it Computed.
    enum class Form : std::uint8_t { Computed, Input, Loaded, GroupId, LocalId, Quotient };

    double number = NAN; ///< NaN if unknown. For a pointer, its offset in bytes.
    Inputs sources;
    Inputs strides;
    int place = 0; ///< Which parameter, array or variable it points into.
    Target target = Target::None;
    Form form = Form::Computed;
    std::uint8_t axes = 0; ///< The global and group ids that it depends on, a bit for each dimension.
    bool followsLocalId = false;
    bool followsLaunchSize = false;
    bool fromData = false; ///< So `number` is only one of its possible values.
    /// The first lanes or members. Any others are like the value itself.
    std::shared_ptr<const std::vector<TracedValue>> parts;

    bool isCertain() const { return !std::isnan(number) && !fromData; }
    /// The same in all work-items.
    bool isUniform() const { return isCertain() && axes == 0 && !followsLocalId; }
    bool isConstant() const { return isUniform() && sources.none() && !followsLaunchSize; }
    std::size_t partCount() const { return parts ? parts->size() : 0; }
    TracedValue part(std::size_t index) const;
};

/// `number`, as worked out from two values.
TracedValue derived(const TracedValue& a, const TracedValue& b, double number);
TracedValue composed(std::vector<TracedValue> parts, TracedValue rest = {});
TracedValue partAt(const TracedValue& whole, const TracedValue& index);
TracedValue withPart(const TracedValue& whole, const TracedValue& index, TracedValue part);

/// One of the operations from Truncate to Not, lane by lane.
TracedValue unaryResult(Sketch::Op op, TracedValue value);
/// One of the operations from Add to Max, on scalars. A mask, a remainder or a clamp confines what is not known, to its
/// greatest or its least value.
TracedValue binaryResult(const Sketch& node, const TracedValue& a, const TracedValue& b, bool greatest);

} // namespace kp
