#include "instrumenter/operands.h"

#include <fmt/core.h>

namespace kp {

std::string swizzledMask(const std::string& mask, const std::vector<unsigned>& lanes) {
    if (mask.empty() || lanes.empty())
        return mask;
    Strings bits;
    for (std::size_t index = 0; index < lanes.size(); ++index)
        bits.push_back(fmt::format("({} >> {} & 1) << {}", mask, lanes[index], index));
    return "(" + join(bits, " | ") + ")";
}

std::string eitherMask(const std::string& first, const std::string& second) {
    return first.empty() || second.empty() ? first + second : fmt::format("({} | {})", first, second);
}

std::string inAnyLane(const std::string& condition, QualType type) {
    return fmt::format("{}({})", type->isVectorType() ? "any" : "", condition);
}

} // namespace kp
