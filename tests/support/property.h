#pragma once

#include <rapidcheck.h>

namespace kp {

/// Checks a RapidCheck property with a fixed seed, so that a failure repeats.
template <class Property>
bool holdsAlways(Property property, int cases = 300) {
    rc::detail::TestParams parameters;
    parameters.seed = 1;
    parameters.maxSuccess = cases;
    const auto result = rc::detail::checkTestable(std::move(property), rc::detail::TestMetadata(), parameters);
    const bool held = result.template is<rc::detail::SuccessResult>();
    if (!held)
        rc::detail::printResultMessage(result, std::cerr);
    return held;
}

} // namespace kp
