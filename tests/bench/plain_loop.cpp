// plain_loop JOB [SOURCE]: the floors, which make only the OpenCL calls that a job needs, on the first platform's first
// device. Prints "name milliseconds" lines for run.py.

#include "base/files.h"
#include "base/stopwatch.h"
#include "base/text.h"

#include <CL/opencl.hpp>
#include <fmt/core.h>

#include <random>
#include <thread>

namespace {

cl::Device firstDevice() {
    std::vector<cl::Device> devices;
    cl::Platform::get().getDevices(CL_DEVICE_TYPE_ALL, &devices);
    return devices.at(0);
}

struct Floor {
    cl::Device device = firstDevice();
    cl::Context context{device};
    cl::CommandQueue queue{context, device};
    std::vector<int> values = std::vector<int>(4096);
    cl::Buffer in{context, values.begin(), values.end(), false};
    cl::Buffer out{context, values.begin(), values.end(), false};

    void launch(cl::Kernel& kernel, int scalar, std::size_t count) const {
        kernel.setArg(0, in);
        kernel.setArg(1, out);
        kernel.setArg(2, scalar);
        queue.enqueueNDRangeKernel(kernel, cl::NullRange, count);
    }

    void buildAndRun(const std::string& source) {
        constexpr std::size_t count = 1024;
        cl::Kernel kernel(cl::Program(context, source, true), "k");
        launch(kernel, 0, count);
        queue.enqueueReadBuffer(out, CL_TRUE, 0, count * sizeof(int), values.data());
    }

    void edit(int rounds) {
        for (int round = 0; round < rounds; ++round) {
            const kp::Stopwatch stopwatch;
            buildAndRun(fmt::format("kernel void k(global const int* in, global int* out, int add) {{\n"
                                    "    size_t i = get_global_id(0);\n    out[i] = in[i] + add + {};\n}}\n",
                                    std::random_device()() >> 2));
            fmt::print("{} {}\n", round == 0 ? "first" : "edit", stopwatch.milliseconds());
            std::this_thread::sleep_for(std::chrono::milliseconds(300));
        }
    }

    void loop(const std::string& source) {
        cl::Kernel kernel(cl::Program(context, source, true), "advance");
        const kp::Stopwatch stopwatch;
        for (int pass = 0; pass < 10000; ++pass) {
            launch(kernel, pass, values.size());
            std::swap(in, out);
        }
        queue.finish();
        fmt::print("loop {}\n", stopwatch.milliseconds());
    }
};

} // namespace

int main(int argc, char** argv) {
    try {
        const kp::Strings arguments(argv, argv + argc);
        Floor floor;
        if (arguments.at(1) == "loop")
            floor.loop(kp::readText(arguments.at(2)));
        else if (arguments[1] == "small")
            floor.buildAndRun(kp::readText(arguments.at(2)));
        else
            floor.edit(arguments[1] == "first" ? 1 : 8);
    } catch (const std::exception& error) {
        std::fputs(error.what(), stderr);
        return 1;
    }
}
