#include "runner/measuring/peaks.h"

#include "base/stopwatch.h"
#include "runner/launching/step_timer.h"
#include "runner/measuring/sampling.h"

#include <bit>

namespace kp {
namespace {

constexpr std::size_t readsPerItem = 16;
constexpr std::size_t rounds = 64;
constexpr std::size_t flopsPerRound = 64; ///< Four times eight multiply-adds.

constexpr const char* source = R"(
float total(T value) {
    union { T all; float lanes[WIDTH]; } parts = {value};
    float sum = 0;
    for (int lane = 0; lane < WIDTH; ++lane)
        sum += parts.lanes[lane];
    return sum;
}

kernel void scatter(global float* data) {
    data[get_global_id(0)] = (float)((uint)get_global_id(0) * 2654435761u >> 8);
}

kernel void sweep(global float* sums, global const T* data, int acrossGroups) {
    size_t stride = acrossGroups ? get_global_size(0) : get_local_size(0);
    size_t first = acrossGroups ? get_global_id(0) : get_group_id(0) * stride * READS + get_local_id(0);
    T sum = 0;
    #pragma unroll
    for (int k = 0; k < READS; ++k)
        sum += data[first + k * stride];
    sums[get_global_id(0)] = total(sum);
}

#define EIGHT a = MAD(a, x, y); b = MAD(b, x, y); c = MAD(c, x, y); d = MAD(d, x, y); \
              e = MAD(e, x, y); f = MAD(f, x, y); g = MAD(g, x, y); h = MAD(h, x, y);

kernel void multiply(global float* sums, global const T* data, float factor) {
    T x = factor, y = data[get_local_id(0)];
    T a = y, b = y + 1, c = y + 2, d = y + 3, e = y + 4, f = y + 5, g = y + 6, h = y + 7;
    #pragma unroll 4
    for (int k = 0; k < ROUNDS; ++k) { EIGHT EIGHT EIGHT EIGHT }
    sums[get_global_id(0)] = total(a + b + c + d + e + f + g + h);
}
)";

double medianMilliseconds(const Device& device, const cl::Kernel& kernel, std::size_t items) {
    const std::size_t group =
        std::bit_floor(std::min<std::size_t>(256, kernel.getWorkGroupInfo<CL_KERNEL_WORK_GROUP_SIZE>(device.handle)));
    const auto launch = [&] {
        StepTimer timer;
        const Stopwatch stopwatch;
        device.queue.enqueueNDRangeKernel(kernel, cl::NullRange, items, group, nullptr, timer.nextEvent({}));
        device.queue.finish();
        const double host = stopwatch.milliseconds();
        return RunResult{.steps = timer.times(), .hostMilliseconds = host};
    };
    launch();
    return sampleRuns({.budgetMilliseconds = 200}, launch).median();
}

} // namespace

Peaks measurePeaks(const Device& device) {
    const DeviceInfo& info = device.info;
    if (info.type == DeviceType::Simulator)
        fail(Status::Unsupported, "A simulator has no peaks to measure.");
    const bool isGpu = info.type == DeviceType::Gpu;
    const std::size_t bytes =
        std::bit_floor(std::min({std::uint64_t{1} << (isGpu ? 31 : 29), info.largestBuffer, info.globalMemory / 4}));
    const std::size_t floats = bytes / sizeof(float);
    const cl::Buffer data(device.context, CL_MEM_READ_WRITE, bytes);
    const cl::Buffer sums(device.context, CL_MEM_READ_WRITE, bytes / readsPerItem);
    const bool fuses = (device.handle.getInfo<CL_DEVICE_SINGLE_FP_CONFIG>() & CL_FP_FMA) != 0;

    Peaks peaks;
    for (const std::size_t width : {1, 2, 4, 8, 16}) {
        const cl::Program program(device.context, source);
        program.build(fmt::format("-w -DT={} -DWIDTH={} -DREADS={} -DROUNDS={} -DMAD={}",
                                  vectorType(Scalar::Float, width).name, width, readsPerItem, rounds,
                                  fuses ? "fma" : "mad")
                          .c_str());
        const auto kernelWith = [&](const char* name, const auto&... arguments) {
            cl::Kernel kernel(program, name);
            cl_uint index = 0;
            (kernel.setArg(index++, arguments), ...);
            return kernel;
        };
        // Untouched or uniform memory may be shared or compressed, and would read too fast.
        if (width == 1)
            device.queue.enqueueNDRangeKernel(kernelWith("scatter", data), cl::NullRange, floats);
        for (const cl_int acrossGroups : {0, 1}) {
            const double time = medianMilliseconds(device, kernelWith("sweep", sums, data, acrossGroups),
                                                   floats / width / readsPerItem);
            peaks.gigabytesPerSecond = std::max(peaks.gigabytesPerSecond, static_cast<double>(bytes) / time / 1e6);
        }
        const std::size_t lanes = floats / (isGpu ? readsPerItem : 2048);
        const double time = medianMilliseconds(device, kernelWith("multiply", sums, data, 0.5F), lanes / width);
        peaks.gigaflops = std::max(peaks.gigaflops, static_cast<double>(lanes * rounds * flopsPerRound) / time / 1e6);
    }
    return peaks;
}

} // namespace kp
