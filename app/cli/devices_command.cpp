#include "cli/options.h"
#include "cli/report.h"
#include "jobs/compare/comparison_file.h"
#include "jobs/compare/device_peaks.h"

namespace kp {
namespace {

Json describe(const DeviceEntry& device, bool measuresPeaks, Report& report) {
    std::string& text = report.text;
    const DeviceInfo& info = device.info;
    text += fmt::format("  {:<12} {}\n  {:<12} {}, {} of memory, {} local, groups up to {}\n", device.id,
                        device.label(), "", nameOf(info.type), humanBytes(info.globalMemory),
                        humanBytes(info.localMemory), info.largestGroup);
    Json json{
        {"id", device.id}, {"name", info.name}, {"type", nameOf(info.type)}, {"extensions", info.target.extensions}};
    for (const Property& property : info.properties)
        json["properties"][property.name] = property.value;
    json["machine"] = device.host.machine;
    std::optional<Peaks> peaks = rememberedPeaks(device);
    try {
        if (measuresPeaks && info.type != DeviceType::Simulator)
            peaks = measurePeaks(device, *DeviceLink(device, nullptr).runner());
    } catch (const Failure& failure) {
        report.add({failure.status, device.id + ": " + failure.message.text});
    }
    if (peaks) {
        json["peaks"] = jsonOf(*peaks);
        text += fmt::format("  {:<12} peaks: {} GB/s, {} GFLOP/s\n", "", humanNumber(peaks->gigabytesPerSecond),
                            humanNumber(peaks->gigaflops));
    }
    return json;
}

} // namespace

int devicesCommand(const CommandOptions& options) {
    Catalogue catalogue = listDrivers(installedDrivers(true));
    addListings(catalogue, listHosts(options, false));
    Report report;
    Json& platforms = report.fields["platforms"] = Json::array();
    for (const DriverListing& listing : catalogue) {
        if (!listing.problem.empty())
            report.messages.push_back({Severity::Warning, listing.problem});
        auto device = listing.devices.begin();
        for (const PlatformInfo& platform : listing.platforms) {
            report.text += fmt::format("{} ({})\n  {}\n", platform.name, platform.vendor, platform.version);
            Json devices = Json::array();
            while (devices.size() < platform.devices.size())
                devices.push_back(describe(*device++, options.peaks, report));
            if (devices.empty())
                report.messages.push_back({Severity::Note, platform.name + ": " + adviceOnEmpty(platform)});
            platforms.push_back({{"name", platform.name},
                                 {"vendor", platform.vendor},
                                 {"version", platform.version},
                                 {"profile", platform.profile},
                                 {"extensions", platform.extensions},
                                 {"devices", devices}});
        }
    }
    if (const std::string advice = adviceOnNoDevice(catalogue); !advice.empty())
        report.add({Status::Unsupported, advice});
    report.print(options.json);
    return exitCodeOf(report.status);
}

} // namespace kp
