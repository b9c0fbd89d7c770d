#include "base/lists.h"
#include "instrumenter/function_writer.h"

namespace kp {
namespace {

struct ImageShape {
    int axes = 2; ///< Without the layers.
    bool hasLayers = false;
};

ImageShape shapeOf(const std::string& type) {
    const char digit = type[type.find("image") + 5];
    return {digit - '0', containsText(type, "array")};
}

std::string extentOf(const std::string& image, const ImageShape& shape) {
    Strings sides;
    for (int axis = 0; axis < shape.axes; ++axis)
        sides.push_back(fmt::format("get_image_{}({})", std::array{"width", "height", "depth"}.at(axis), image));
    if (shape.hasLayers)
        sides.push_back(fmt::format("(int)get_image_array_size({})", image));
    sides.resize(4, "1");
    return fmt::format("(int4)({})", join(sides, ", "));
}

/// As four lanes, of which those beyond the image's are 0.
std::string coordinatesOf(const std::string& given, QualType type) {
    const char* lane = isFloating(type) ? "float" : "int";
    if (lanesOf(type) == 4)
        return fmt::format("({}4)({}.xyz, 0)", lane, given);
    return fmt::format("({}4)({}, 0, 0{})", lane, given, lanesOf(type) == 1 ? ", 0" : "");
}

} // namespace

std::string FunctionWriter::samplerBits(const Expr& sampler) {
    const Expr& inner = *sampler.IgnoreParenCasts();
    if (const auto* name = dyn_cast<clang::DeclRefExpr>(&inner); name && inner.getType()->isSamplerT())
        return variableFor(*llvm::cast<VarDecl>(name->getDecl())).origin;
    Expr::EvalResult bits;
    if (!inner.EvaluateAsInt(bits, m_context))
        throw CannotProbe{&sampler, "a sampler that is no constant"};
    return std::to_string(bits.Val.getInt().getLimitedValue());
}

Operand FunctionWriter::imageAccess(const CallExpr& call, const std::string& name, bool writes) {
    const bool isSampled = call.getArg(1)->getType()->isSamplerT();
    const unsigned place = isSampled ? 2 : 1;
    if (call.getNumArgs() != place + 1 + writes) {
        m_sites.addUnchecked(call.getExprLoc(), fmt::format("{} with a level of detail or a sample", name));
        return callUnprobed(call, name);
    }
    std::vector<Operand> arguments;
    for (const Expr* argument : call.arguments()) {
        // The last lane of a place in three dimensions, and the channels that a format lacks, are never used.
        Operand operand = carried(*argument);
        lanesOf(argument->getType()) == 4 ? requireAnySet(operand, *argument, argument->getType())
                                          : requireAllSet(operand, *argument, argument->getType());
        arguments.push_back(isNumeric(argument->getType()) ? kept(std::move(operand), argument->getType()) : operand);
    }
    const ImageShape shape = shapeOf(m_types.of(call.getArg(0)->getType()));
    const QualType placeType = call.getArg(place)->getType();
    const std::string extent = temporary("int4");
    const std::string pixel = temporary("int4");
    std::string at = coordinatesOf(arguments[place].text, placeType);
    m_code.line("{} = {};", extent, extentOf(arguments[0].text, shape));
    if (isSampled) {
        const std::string& bits = arguments[1].origin;
        const auto misuse = [&](const char* what, const std::string& condition) {
            oddity(call, Kind::Sampler, what, condition);
        };
        const std::string repeats = fmt::format("({} & KP_ADDRESSING) >= KP_ADDRESS_REPEAT", bits);
        if (!isFloating(call.getType()))
            misuse("reads whole numbers through a sampler with a linear filter", bits + " & KP_LINEAR");
        if (!isFloating(placeType))
            misuse("gives whole coordinates to a sampler that is normalized, linear or repeating",
                   fmt::format("{} & ({}) || {}", bits,
                               isFloating(call.getType()) ? "KP_NORMALIZED | KP_LINEAR" : "KP_NORMALIZED", repeats));
        else
            misuse("uses a sampler that repeats without normalized coordinates",
                   fmt::format("!({} & KP_NORMALIZED) && {}", bits, repeats));
        at = fmt::format("kp_sampled_pixel(convert_float4({}), {}, {}{}, {})", at, extent, bits,
                         isFloating(placeType) ? "" : " & ~KP_NORMALIZED", shape.axes);
    }
    const unsigned kind = writes ? KP_WRITE : KP_READ;
    const std::size_t site = accessSite(call, kind, {});
    const std::string& image = arguments[0].origin;
    const std::string& colour = arguments.back().text;
    m_code.line("{} = {};\nif (kp_allows_pixel(kp, {}, {}, {}, {})) {{", pixel, at, site, image, pixel, extent);
    m_code.line("kp_touch_pixel(kp, {}, {}, {}, {}, {}, {});", site, image, pixel, extent, kind,
                writes ? fmt::format("KP_VALUE({0}), sizeof({0})", colour) : "0, 0");
    count(call, PointerReach::Global, image, kind);
    Operand result = emitCall(call, name, arguments);
    m_code.line("}}");
    return result;
}

} // namespace kp
