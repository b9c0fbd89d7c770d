#include "runner/driver_error.h"

#include <map>

namespace kp {

std::string describe(const cl::Error& error) {
#define KP_NAMED(code)                                                                                                 \
    { code, #code }
    static const std::map<cl_int, std::string_view> names{KP_NAMED(CL_DEVICE_NOT_FOUND),
                                                          KP_NAMED(CL_DEVICE_NOT_AVAILABLE),
                                                          KP_NAMED(CL_COMPILER_NOT_AVAILABLE),
                                                          KP_NAMED(CL_MEM_OBJECT_ALLOCATION_FAILURE),
                                                          KP_NAMED(CL_OUT_OF_RESOURCES),
                                                          KP_NAMED(CL_OUT_OF_HOST_MEMORY),
                                                          KP_NAMED(CL_IMAGE_FORMAT_NOT_SUPPORTED),
                                                          KP_NAMED(CL_BUILD_PROGRAM_FAILURE),
                                                          KP_NAMED(CL_MAP_FAILURE),
                                                          KP_NAMED(CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST),
                                                          KP_NAMED(CL_INVALID_VALUE),
                                                          KP_NAMED(CL_INVALID_DEVICE),
                                                          KP_NAMED(CL_INVALID_CONTEXT),
                                                          KP_NAMED(CL_INVALID_COMMAND_QUEUE),
                                                          KP_NAMED(CL_INVALID_MEM_OBJECT),
                                                          KP_NAMED(CL_INVALID_IMAGE_FORMAT_DESCRIPTOR),
                                                          KP_NAMED(CL_INVALID_IMAGE_SIZE),
                                                          KP_NAMED(CL_INVALID_SAMPLER),
                                                          KP_NAMED(CL_INVALID_BINARY),
                                                          KP_NAMED(CL_INVALID_BUILD_OPTIONS),
                                                          KP_NAMED(CL_INVALID_PROGRAM_EXECUTABLE),
                                                          KP_NAMED(CL_INVALID_KERNEL_NAME),
                                                          KP_NAMED(CL_INVALID_ARG_INDEX),
                                                          KP_NAMED(CL_INVALID_ARG_VALUE),
                                                          KP_NAMED(CL_INVALID_ARG_SIZE),
                                                          KP_NAMED(CL_INVALID_KERNEL_ARGS),
                                                          KP_NAMED(CL_INVALID_WORK_GROUP_SIZE),
                                                          KP_NAMED(CL_INVALID_WORK_ITEM_SIZE),
                                                          KP_NAMED(CL_INVALID_GLOBAL_OFFSET),
                                                          KP_NAMED(CL_INVALID_OPERATION),
                                                          KP_NAMED(CL_INVALID_BUFFER_SIZE),
                                                          KP_NAMED(CL_INVALID_GLOBAL_WORK_SIZE)};
#undef KP_NAMED
    const auto name = names.find(error.err());
    return fmt::format("{}: {}", error.what(),
                       name == names.end() ? fmt::format("error {}", error.err()) : std::string(name->second));
}

Failure failureOf(const cl::Error& error) {
    constexpr cl_int nvidiaIllegalAccess = -9999;
    const auto because = [&](Status status, std::string_view reason) {
        return Failure(status, fmt::format("{} ({})", reason, describe(error)));
    };
    switch (error.err()) {
    case CL_MEM_OBJECT_ALLOCATION_FAILURE:
    case CL_OUT_OF_HOST_MEMORY:
    case CL_INVALID_BUFFER_SIZE:
    case CL_MAP_FAILURE: return because(Status::Unsupported, "There is not enough free memory. Try smaller buffers.");
    case CL_IMAGE_FORMAT_NOT_SUPPORTED:
    case CL_INVALID_IMAGE_FORMAT_DESCRIPTOR:
        return because(Status::Unsupported, "The device does not offer this image format. Try an RGBA one.");
    case CL_INVALID_IMAGE_SIZE: return because(Status::Unsupported, "The image is larger than the device allows.");
    case CL_INVALID_GLOBAL_WORK_SIZE:
    case CL_INVALID_WORK_GROUP_SIZE:
    case CL_INVALID_WORK_ITEM_SIZE:
        return because(Status::Unsupported, "The device refused these launch sizes. Try smaller ones.");
    // After any of these a GPU's context is lost, so the runner has to be replaced.
    case CL_OUT_OF_RESOURCES:
    case CL_INVALID_COMMAND_QUEUE:
    case CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST:
    case nvidiaIllegalAccess:
        return because(Status::Crashed, "The device stopped the kernel. The usual cause is an access far outside a "
                                        "buffer; the other is a kernel that needs more than the device has.");
    default: return because(Status::Unsupported, "The driver refused a call.");
    }
}

} // namespace kp
