#include "runner/launching/launch_rules.h"

#include "base/failure.h"
#include "base/lists.h"
#include "data/number.h"

#include <numeric>

namespace kp {
namespace {

Fix localSizeFix(std::string_view label, const Sizes& local, StepId step) {
    return {fmt::format("{}, {}", label, describe(local)), Fix::SetLocal{step, local}};
}

bool fits(const Sizes& local, const LaunchLimits& limits) {
    for (std::size_t axis = 0; axis < local.size(); ++axis)
        if (local[axis] > limits.largestSides[axis])
            return false;
    return product(local) <= limits.largestGroup;
}

void checkRequiredGroup(const LaunchSizes& sizes, const LaunchLimits& limits, StepId step) {
    Sizes local = sizes.local;
    local.resize(3, 1);
    if (limits.requiredGroup.empty() || local == limits.requiredGroup)
        return;
    Sizes required = limits.requiredGroup;
    while (required.size() > sizes.global.size() && required.back() == 1)
        required.pop_back();
    if (required.size() > sizes.global.size())
        refuse("The kernel requires groups of {}, so the global size needs {} dimensions.", describe(required),
               required.size());
    throw Failure(Status::Invalid,
                  fmt::format("The local size is {}, but the kernel's reqd_work_group_size is {}.",
                              describe(sizes.local), describe(required)),
                  {}, {localSizeFix("Use the required group size", required, step)});
}

void checkDivides(const LaunchSizes& sizes, const LaunchLimits& limits, StepId step) {
    Sizes rounded = sizes.global;
    for (std::size_t axis = 0; axis < rounded.size(); ++axis)
        rounded[axis] += (sizes.local[axis] - rounded[axis] % sizes.local[axis]) % sizes.local[axis];
    if (rounded == sizes.global || limits.allowsUnevenGroups)
        return;
    std::vector<Fix> fixes{{"Round the global size up to " + describe(rounded), Fix::SetGlobal{step, rounded}}};
    if (limits.requiredGroup.empty())
        fixes.push_back(localSizeFix("Use a local size that divides it", fittingGroup(sizes, limits), step));
    throw Failure(
        Status::Invalid,
        fmt::format("The global size {} is not a multiple of the local size {}. Round it up to {}, and have the "
                    "kernel skip the extra work-items.",
                    describe(sizes.global), describe(sizes.local), describe(rounded)),
        {}, fixes);
}

} // namespace

Sizes fittingGroup(const LaunchSizes& sizes, const LaunchLimits& limits) {
    Sizes local = sizes.local;
    for (std::size_t axis = 0; axis < local.size(); ++axis)
        local[axis] = std::min({local[axis], limits.largestSides[axis], sizes.global[axis]});
    while (!fits(local, limits))
        *std::ranges::max_element(local) /= 2;
    for (std::size_t axis = 0; axis < local.size(); ++axis)
        while (sizes.global[axis] % local[axis] != 0)
            --local[axis];
    return local;
}

void checkLaunch(const LaunchSizes& sizes, const LaunchLimits& limits, StepId step) {
    if (contains(sizes.global, 0U) || contains(sizes.local, 0U))
        refuse("The {} size is 0, so nothing would run.", contains(sizes.global, 0U) ? "global" : "local");
    product(sizes.global);
    for (std::size_t axis = 0; axis < sizes.global.size(); ++axis)
        if ((Wide{sizes.global[axis]} + (sizes.offset.empty() ? 0 : sizes.offset[axis])) >> limits.addressBits != 0)
            fail(Status::Unsupported, "The work-items' ids would not fit this device's {} bits.", limits.addressBits);
    if (sizes.local.empty())
        return;
    checkRequiredGroup(sizes, limits, step);
    if (!fits(sizes.local, limits)) {
        std::vector<Fix> fixes;
        if (limits.requiredGroup.empty())
            fixes.push_back(localSizeFix("Use a group that fits", fittingGroup(sizes, limits), step));
        throw Failure(
            Status::Unsupported,
            fmt::format("A local size of {} is too large: on this device the kernel's groups hold {} at most, "
                        "with sides up to {}.",
                        describe(sizes.local), counted(limits.largestGroup, "work-item"),
                        describe(limits.largestSides)),
            {}, fixes);
    }
    checkDivides(sizes, limits, step);
}

} // namespace kp
