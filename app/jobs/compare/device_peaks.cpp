#include "jobs/compare/device_peaks.h"

#include <fstream>

namespace kp {
namespace {

Path fileFor(const DeviceEntry& device) {
    return cacheFolder() / "peaks" /
           digest(join({device.host.machine, device.platform, device.info.name, device.info.driverVersion}, "\n"));
}

} // namespace

Peaks measurePeaks(const DeviceEntry& device, Peer& runner) {
    const Peaks peaks = within("Measuring the peaks", {}, [&] { return runner.ask(MeasurePeaks{}, Seconds(300)); });
    std::error_code ignored;
    create_directories(fileFor(device).parent_path(), ignored);
    std::ofstream(fileFor(device)) << peaks.gigabytesPerSecond << ' ' << peaks.gigaflops << '\n';
    return peaks;
}

std::optional<Peaks> rememberedPeaks(const DeviceEntry& device) {
    Peaks peaks;
    std::ifstream file(fileFor(device));
    file >> peaks.gigabytesPerSecond >> peaks.gigaflops;
    return peaks.gigabytesPerSecond > 0 && peaks.gigaflops > 0 ? std::optional(peaks) : std::nullopt;
}

} // namespace kp
