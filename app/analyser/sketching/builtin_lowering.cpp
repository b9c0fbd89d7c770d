#include "analyser/sketching/lowering.h"

#include "analyser/image_calls.h"
#include "base/lists.h"

namespace kp {
namespace {

using Op = Sketch::Op;
using Sketches = std::vector<Sketch>;

/// vloadN(offset, p) and vstoreN(data, offset, p), with their half forms.
Sketch vectorAccess(std::string_view name, double elementSize, Sketches values) {
    const std::string_view digits = name.substr(std::min(name.find_first_of("123456789"), name.size()));
    const double size = elementSize * static_cast<double>(parseCount(digits.substr(0, digits.find('_'))).value_or(1));
    const Sketch address = sketch(Op::Offset, {values.back(), values[values.size() - 2]}, size);
    return values.size() == 2 ? sketch(Op::Load, {address}, size) : sketch(Op::Store, {address, values[0]}, size);
}

/// async_work_group_copy(to, from, count, event) and its strided form: the first and last elements.
Sketch groupCopy(const Cursors& arguments, const Sketches& values) {
    const CXType target = canonicalTypeOf(arguments[0]);
    const double size = elementSizeOf(target);
    const bool gathers = containsText(take(clang_getTypeSpelling(target)), "__local");
    const Sketch stride = values.size() == 5 ? values[3] : constant(1);
    const auto copyAt = [&](const Sketch& index) {
        const Sketch strided = applied(Op::Multiply, index, stride);
        return sketch(Op::Store,
                      {sketch(Op::Offset, {values[0], gathers ? index : strided}, size),
                       sketch(Op::Load, {sketch(Op::Offset, {values[1], gathers ? strided : index}, size)}, size)},
                      size);
    };
    return applied(Op::Sequence, sketch(Op::Barrier), copyAt(constant(0)),
                   copyAt(applied(Op::Subtract, values[2], constant(1))));
}

Sketch imageAccess(std::string_view name, const Cursors& arguments, const Sketches& values) {
    const bool hasSampler = canonicalTypeOf(arguments[1]).kind == CXType_OCLSampler && values.size() > 2;
    Sketches operands{values[0], values[hasSampler ? 2 : 1], hasSampler ? values[1] : constant(0)};
    if (name.starts_with("write"))
        operands.push_back(values.back());
    return sketch(Op::UseImage, std::move(operands));
}

Sketch atomicAccess(std::string_view name, double size, Sketches values) {
    const bool counts = std::ranges::any_of(std::array{"_add", "_inc", "_sub", "_dec", "_max", "or", "cmpxchg"},
                                            [&](const char* kind) { return containsText(name, kind); }) &&
                        !containsText(name, "store");
    return sketch(counts ? Op::Count : Op::Exchange, std::move(values), size);
}

/// The functions that are one operation of a sketch.
std::optional<Op> plainOperation(std::string_view name, std::size_t operands) {
    static const std::array<std::map<std::string_view, Op>, 3> byOperands{{{},
                                                                           {{"get_global_id", Op::GlobalId},
                                                                            {"get_local_id", Op::LocalId},
                                                                            {"get_group_id", Op::GroupId},
                                                                            {"get_global_size", Op::GlobalSize},
                                                                            {"get_local_size", Op::LocalSize},
                                                                            {"get_enqueued_local_size", Op::LocalSize},
                                                                            {"get_num_groups", Op::GroupCount},
                                                                            {"get_global_offset", Op::GlobalOffset},
                                                                            {"floor", Op::Floor},
                                                                            {"trunc", Op::Truncate},
                                                                            {"log2", Op::Log2}},
                                                                           {{"mul24", Op::Multiply},
                                                                            {"min", Op::Min},
                                                                            {"max", Op::Max},
                                                                            {"fmin", Op::Min},
                                                                            {"fmax", Op::Max},
                                                                            {"fmod", Op::Remainder},
                                                                            {"pow", Op::Power},
                                                                            {"pown", Op::Power},
                                                                            {"powr", Op::Power},
                                                                            {"native_divide", Op::Divide}}}};
    if (operands >= byOperands.size() || !byOperands[operands].contains(name))
        return std::nullopt;
    return byOperands[operands].at(name);
}

/// The functions that a few operations make up, using each argument once.
std::optional<Sketch> formulaFor(std::string_view name, Sketches& values) {
    const auto take = [&](std::size_t index) { return std::move(values[index]); };
    const auto negated = [](Sketch value) { return applied(Op::Multiply, std::move(value), constant(-1)); };
    const auto is = [&](std::size_t count, std::initializer_list<std::string_view> names) {
        return values.size() == count && contains(names, name);
    };
    if (is(0, {"get_global_linear_id"}))
        return applied(Op::GlobalId, constant(0));
    if (is(0, {"get_local_linear_id"}))
        return applied(Op::LocalId, constant(0));
    if (is(1, {"get_image_width", "get_image_height", "get_image_depth"}))
        return sketch(Op::ImageSide, {}, static_cast<double>(std::string_view("whd").find(name[10])));
    if (is(1, {"get_image_dim"}))
        return applied(Op::Compose, sketch(Op::ImageSide), sketch(Op::ImageSide, {}, 1), sketch(Op::ImageSide, {}, 2));
    if (is(1, {"ceil"}))
        return negated(applied(Op::Floor, negated(take(0))));
    if (is(1, {"round", "rint"}))
        return applied(Op::Floor, applied(Op::Add, take(0), constant(0.5)));
    if (is(1, {"sqrt", "native_sqrt"}))
        return applied(Op::Power, take(0), constant(0.5));
    if (is(1, {"exp2"}))
        return applied(Op::Power, constant(2), take(0));
    if (is(3, {"clamp"}))
        return applied(Op::Min, applied(Op::Max, take(0), take(1)), take(2));
    if (is(3, {"mad24", "mad", "fma"}))
        return applied(Op::Add, applied(Op::Multiply, take(0), take(1)), take(2));
    if (is(3, {"select"}))
        return applied(Op::If, take(2), take(1), take(0));
    return std::nullopt;
}

/// any() and all() of a vector's lanes.
Sketch overLanes(Op op, const Sketch& vector, CXType type) {
    Sketch result = applied(Op::Part, vector, constant(0));
    for (long long lane = 1; lane < clang_getNumElements(type); ++lane)
        result = applied(op, std::move(result), applied(Op::Part, vector, constant(static_cast<double>(lane))));
    return result;
}

} // namespace

Sketch Lowering::call(CXCursor cursor) {
    Cursors arguments;
    for (int index = 0; index < clang_Cursor_getNumArguments(cursor); ++index)
        arguments.push_back(clang_Cursor_getArgument(cursor, index));
    Sketches values = lowerAll(arguments);
    const std::size_t count = values.size();
    const std::string name = nameOf(cursor);
    const CXType first = count > 0 ? canonicalTypeOf(arguments[0]) : CXType{};

    if (const auto function = std::ranges::find(m_functions, name); function != m_functions.end())
        return sketch(Op::Call, std::move(values), static_cast<double>(function - m_functions.begin()));
    if (const std::optional<Op> op = plainOperation(name, count))
        return sketch(*op, std::move(values), unsignedBitsOf(first));
    if (std::optional<Sketch> formula = formulaFor(name, values))
        return std::move(*formula);
    if (name.ends_with("barrier"))
        return sketch(Op::Barrier);
    if (name.starts_with("convert_") && count == 1)
        return converted(std::move(values[0]), first, canonicalTypeOf(cursor));
    if ((name == "abs" || name == "fabs") && count == 1)
        return withSaved(std::move(values[0]), [](const Sketch& value) {
            return applied(Op::Max, value, applied(Op::Multiply, value, constant(-1)));
        });
    if ((name == "any" || name == "all") && count == 1)
        return withSaved(std::move(values[0]), [&](const Sketch& vector) {
            return overLanes(name == "any" ? Op::Add : Op::Multiply, vector, first);
        });
    if (pixelsOfBuiltin(name) && count > 1)
        return imageAccess(name, arguments, values);
    if ((name.starts_with("vload") && count == 2) || (name.starts_with("vstore") && count == 3))
        return vectorAccess(name, elementSizeOf(canonicalTypeOf(arguments.back())), std::move(values));
    if (name.starts_with("async_work_group") && count >= 4)
        return groupCopy(arguments, values);
    if (name.starts_with("atom") && first.kind == CXType_Pointer && !containsText(name, "compare_exchange"))
        return atomicAccess(name, elementSizeOf(first), std::move(values));

    // Whatever else takes a pointer may read and write the element that it points at.
    for (std::size_t index = 0; index < count; ++index)
        if (const CXType type = canonicalTypeOf(arguments[index]); type.kind == CXType_Pointer && name != "printf")
            values[index] = assignAt(std::move(values[index]), elementSizeOf(type),
                                     [](Sketch old) { return applied(Op::Unknown, std::move(old)); });
    if (containsText(name, "_group_"))
        values.push_back(sketch(Op::Barrier));
    return sketch(Op::Unknown, std::move(values));
}

} // namespace kp
