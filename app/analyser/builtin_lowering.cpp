#include "analyser/lowering.h"

#include "analyser/image_calls.h"

namespace kp {
namespace {

using Op = Sketch::Op;

/// vloadN(offset, p) and vstoreN(data, offset, p), with their half forms.
Sketch vectorAccess(std::string_view name, double elementSize, std::vector<Sketch> values) {
    const std::string_view digits = name.substr(std::min(name.find_first_of("123456789"), name.size()));
    const double size = elementSize * static_cast<double>(parseCount(digits.substr(0, digits.find('_'))).value_or(1));
    const Sketch address = sketch(Op::Offset, {values.back(), values[values.size() - 2]}, size);
    return values.size() == 2 ? sketch(Op::Load, {address}, size) : sketch(Op::Store, {address, values[0]}, size);
}

/// async_work_group_copy(to, from, count, event): its first and last elements.
Sketch groupCopy(double size, const std::vector<Sketch>& values) {
    const Sketch last = sketch(Op::Subtract, {values[2], constant(1)});
    const auto copyAt = [&](const Sketch& index) {
        return sketch(Op::Store,
                      {sketch(Op::Offset, {values[0], index}, size),
                       sketch(Op::Load, {sketch(Op::Offset, {values[1], index}, size)}, size)},
                      size);
    };
    return sketch(Op::Sequence, {sketch(Op::Barrier), copyAt(constant(0)), copyAt(last)});
}

} // namespace

Sketch lowerBuiltin(std::string_view name, const Cursors& arguments, std::vector<Sketch> values) {
    struct Plain {
        Op op;
        std::size_t operands;
    };
    static const std::map<std::string_view, Plain> plain{{"get_global_id", {Op::GlobalId, 1}},
                                                         {"get_local_id", {Op::LocalId, 1}},
                                                         {"get_group_id", {Op::GroupId, 1}},
                                                         {"get_global_size", {Op::GlobalSize, 1}},
                                                         {"get_local_size", {Op::LocalSize, 1}},
                                                         {"get_num_groups", {Op::GroupCount, 1}},
                                                         {"barrier", {Op::Barrier, 1}},
                                                         {"work_group_barrier", {Op::Barrier, 1}},
                                                         {"get_image_width", {Op::ImageSide, 1}},
                                                         {"get_image_height", {Op::ImageSide, 1}},
                                                         {"get_image_depth", {Op::ImageSide, 1}},
                                                         {"mul24", {Op::Multiply, 2}},
                                                         {"min", {Op::Min, 2}},
                                                         {"max", {Op::Max, 2}},
                                                         {"fmin", {Op::Min, 2}},
                                                         {"fmax", {Op::Max, 2}},
                                                         {"floor", {Op::Truncate, 1}},
                                                         {"trunc", {Op::Truncate, 1}}};
    const std::size_t count = values.size();
    if (const auto found = plain.find(name); found != plain.end() && found->second.operands == count)
        return sketch(found->second.op, std::move(values));
    if ((name.starts_with("convert_int") || name.starts_with("convert_uint")) && count == 1)
        return sketch(Op::Truncate, std::move(values));
    if ((name == "abs" || name == "fabs") && count == 1)
        return sketch(Op::Max, {values[0], sketch(Op::Subtract, {constant(0), values[0]})});
    if (name == "clamp" && count == 3)
        return sketch(Op::Min, {sketch(Op::Max, {values[0], values[1]}), values[2]});
    if (name == "mad24" && count == 3)
        return sketch(Op::Add, {sketch(Op::Multiply, {values[0], values[1]}), values[2]});
    if (name == "select" && count == 3)
        return sketch(Op::If, {values[2], values[1], values[0]});
    if (pixelsOfBuiltin(name) && count > 1)
        return sketch(Op::UseImage, std::move(values));
    if ((name.starts_with("vload") && count == 2) || (name.starts_with("vstore") && count == 3))
        return vectorAccess(name, elementSizeOf(canonicalTypeOf(arguments.back())), std::move(values));
    if (name == "async_work_group_copy" && count == 4)
        return groupCopy(elementSizeOf(canonicalTypeOf(arguments[0])), values);

    // Atomics, and whatever else takes a pointer, may read and write the element that it points at.
    for (std::size_t index = 0; index < count; ++index)
        if (const CXType type = canonicalTypeOf(arguments[index]); type.kind == CXType_Pointer && name != "printf")
            values[index] = sketch(Op::Store, {values[index], sketch(Op::Load, {values[index]}, elementSizeOf(type))},
                                   elementSizeOf(type));
    return sketch(Op::Unknown, std::move(values));
}

} // namespace kp
