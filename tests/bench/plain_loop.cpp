// The floor for a pipeline: only the OpenCL calls that loop.run.toml needs. Prints the loop's milliseconds.

#include "base/files.h"
#include "base/stopwatch.h"
#include "base/text.h"

#include <CL/opencl.hpp>
#include <fmt/core.h>

namespace {

cl::Device deviceOn(std::string_view platformName) {
    std::vector<cl::Platform> platforms;
    cl::Platform::get(&platforms);
    std::vector<cl::Device> devices;
    for (const cl::Platform& platform : platforms)
        if (kp::containsText(kp::lowerCase(platform.getInfo<CL_PLATFORM_NAME>()), platformName))
            platform.getDevices(CL_DEVICE_TYPE_ALL, &devices);
    return devices.at(0);
}

double timeLoop(const cl::Device& device, const std::string& source) {
    constexpr std::size_t count = 4096;
    const cl::Context context(device);
    const cl::CommandQueue queue(context, device);
    cl::Kernel kernel(cl::Program(context, source, true), "advance");
    std::vector<int> zeros(count);
    cl::Buffer now(context, zeros.begin(), zeros.end(), false);
    cl::Buffer next(context, zeros.begin(), zeros.end(), false);

    const kp::Stopwatch stopwatch;
    for (int pass = 0; pass < 10000; ++pass) {
        kernel.setArg(0, now);
        kernel.setArg(1, next);
        kernel.setArg(2, pass);
        queue.enqueueNDRangeKernel(kernel, cl::NullRange, count);
        std::swap(now, next);
    }
    queue.finish();
    return stopwatch.milliseconds();
}

} // namespace

int main(int argc, char** argv) {
    try {
        const kp::Strings arguments(argv, argv + argc);
        fmt::print("{}\n", timeLoop(deviceOn(arguments.at(1)), kp::readText(arguments.at(2))));
    } catch (const std::exception& error) {
        std::fputs(error.what(), stderr);
        return 1;
    }
}
