#pragma once

#include "base/failure.h"

#include <CL/opencl.hpp>

namespace kp {

/// "clCreateBuffer: CL_OUT_OF_RESOURCES", which ends a message.
std::string describe(const cl::Error& error);
Failure failureOf(const cl::Error& error);

/// Runs `work`, turning the driver's errors into failures.
template <class Work>
decltype(auto) callingDriver(Work&& work) {
    try {
        return work();
    } catch (const cl::Error& error) {
        throw failureOf(error);
    }
}

} // namespace kp
