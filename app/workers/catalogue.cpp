#include "workers/catalogue.h"

#include "base/lists.h"

#include <fstream>

namespace kp {
namespace {

constexpr Seconds listingTimeout{30};

std::vector<Path> icdFilesIn(const Path& place) {
    if (place.extension() == ".icd")
        return {isFile(place) ? place : "/etc/OpenCL/vendors" / place};
    std::vector<Path> files;
    std::error_code ignored;
    for (const auto& entry : std::filesystem::directory_iterator(place, ignored))
        if (entry.path().extension() == ".icd")
            files.push_back(entry.path());
    std::ranges::sort(files);
    return files;
}

bool isReal(const DeviceEntry& device) {
    return device.info.type != DeviceType::Simulator;
}

bool matches(const DeviceEntry& device, const std::string& pattern) {
    if (pattern == "all")
        return isReal(device);
    if (pattern == "gpu" || pattern == "cpu")
        return nameOf(device.info.type) == pattern;
    return lowerCase(device.id) == pattern || lowerCase(device.id).starts_with(pattern + ":") ||
           containsText(lowerCase(device.info.name), pattern) || containsText(lowerCase(device.platform), pattern);
}

} // namespace

std::vector<Driver> installedDrivers(bool withSimulator) {
    std::vector<Driver> drivers;
    const auto add = [&](std::string name, const std::string& library) {
        if (library.empty() || std::ranges::find(drivers, library, &Driver::library) != drivers.end())
            return;
        while (findNamed(drivers, name))
            name += '+';
        drivers.push_back({name, library});
    };
    const std::string chosen = environment("OCL_ICD_VENDORS");
    for (const Path& file : icdFilesIn(chosen.empty() ? "/etc/OpenCL/vendors" : chosen)) {
        std::string library;
        std::getline(std::ifstream(file), library);
        add(file.stem(), std::string(trimmed(library)));
    }
    for (const std::string& library :
         split(environment("OCL_ICD_FILENAMES") + ":" + (containsText(chosen, ".so") ? chosen : ""), ':'))
        add(split(Path(library).filename().string(), '.')[0], library);
    const bool registered =
        std::ranges::any_of(drivers, [](const Driver& driver) { return containsText(driver.library, "oclgrind"); });
    for (const char* library : {"/usr/lib/oclgrind/liboclgrind-rt-icd.so", "/usr/local/lib/liboclgrind-rt-icd.so"})
        if (withSimulator && !registered && isFile(library))
            add("oclgrind", library);
    return drivers;
}

DriverListing listDriver(const Driver& driver) {
    DriverListing listing{driver};
    const Strings command{programFolder() / "kernelpad-runner", driver.library};
    try {
        listing.runner = std::make_shared<Peer>(command);
        listing.platforms = listing.runner->ask(ListPlatforms{}, listingTimeout);
        if (listing.platforms.empty())
            listing.problem = fmt::format(
                "The driver {} did not load, or found no hardware. Install {} again, or remove its .icd file.",
                driver.name, driver.library);
    } catch (const PeerLost& loss) {
        listing.problem = fmt::format(
            "The driver {} crashed while listing its devices ({}). Install a newer {}, or remove its .icd file. {}",
            driver.name, loss.ending, driver.library, loss.lastWords);
    } catch (const Failure& failure) {
        listing.problem = fmt::format("The driver {} could not list its devices. {} Install {} again.", driver.name,
                                      failure.message.text, driver.library);
    }
    for (std::size_t platform = 0; platform < listing.platforms.size(); ++platform)
        for (std::size_t device = 0; device < listing.platforms[platform].devices.size(); ++device)
            listing.devices.push_back({fmt::format("{}:{}", driver.name, listing.devices.size()),
                                       listing.platforms[platform].name,
                                       listing.platforms[platform].devices[device],
                                       command,
                                       {platform, device}});
    if (listing.devices.empty())
        listing.runner = nullptr;
    return listing;
}

Catalogue listDrivers(const std::vector<Driver>& drivers) {
    auto pending = mapped(
        drivers, [](const Driver& driver) { return std::async(std::launch::async, listDriver, driver).share(); });
    return mapped(pending, [](const auto& listing) { return listing.get(); });
}

std::vector<DeviceEntry> devicesOf(const Catalogue& catalogue) {
    std::vector<DeviceEntry> devices;
    for (const DriverListing& listing : catalogue)
        append(devices, listing.devices);
    return devices;
}

std::vector<DeviceEntry> chooseDevices(const Catalogue& catalogue, const Strings& patterns) {
    const std::vector<DeviceEntry> all = devicesOf(catalogue);
    const std::string advice = adviceOnNoDevice(catalogue);
    if (patterns.empty()) {
        if (!advice.empty())
            fail(Status::Unsupported, "{}", advice);
        const auto gpu = std::ranges::find_if(all, [](const DeviceEntry& device) { return matches(device, "gpu"); });
        return {gpu != all.end() ? *gpu : *std::ranges::find_if(all, isReal)};
    }
    std::vector<DeviceEntry> chosen;
    for (const std::string& pattern : patterns) {
        const auto wanted = [&](const DeviceEntry& device) { return matches(device, lowerCase(pattern)); };
        if (std::ranges::none_of(all, wanted))
            fail(Status::Unsupported, "No device matches {}. {}", inQuotes(pattern),
                 !advice.empty()
                     ? advice
                     : "There are: " + join(mapped(all, [](auto& d) { return d.id + " " + d.info.name; }), ", ") + ".");
        for (const DeviceEntry& device : all)
            if (wanted(device) && std::ranges::find(chosen, device.id, &DeviceEntry::id) == chosen.end())
                chosen.push_back(device);
    }
    return chosen;
}

std::shared_ptr<Peer> takeRunner(Catalogue& catalogue, const DeviceEntry& device) {
    for (DriverListing& listing : catalogue)
        if (!listing.devices.empty() && listing.devices.front().command == device.command)
            return std::move(listing.runner);
    return nullptr;
}

std::string adviceOnNoDevice(const Catalogue& catalogue) {
    if (std::ranges::any_of(devicesOf(catalogue), isReal))
        return {};
    std::string advice =
        "No OpenCL device was found. To run kernels on the processor, install PoCL (pocl-opencl-icd on "
        "Debian and Ubuntu); for a GPU, install its maker's OpenCL driver.";
    for (const DriverListing& listing : catalogue)
        if (!listing.problem.empty())
            advice += " " + listing.problem;
    return advice;
}

std::string adviceOnEmpty(const PlatformInfo& platform) {
    return containsText(platform.name, "rusticl")
               ? "This platform has no devices until RUSTICL_ENABLE names one, such as RUSTICL_ENABLE=llvmpipe."
               : "This platform found no device that it supports. Install the driver made for your hardware, or PoCL "
                 "(pocl-opencl-icd).";
}

} // namespace kp
