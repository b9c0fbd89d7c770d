#include "workers/catalogue.h"

#include "base/lists.h"
#include "workers/start_peer.h"

namespace kp {
namespace {

constexpr Seconds listingTimeout{30};

std::string idOf(const Driver& driver, std::size_t index) {
    return fmt::format("{}:{}", driver.name, index);
}

Strings commandFor(const Host& host, const std::string& library) {
    // Left to itself, srun holds output back until a line ends. The shell takes the library for its own name, which
    // tells the commands of two drivers apart.
    return host.isRemote()
               ? Strings{"env", "SLURM_UNBUFFEREDIO=1", "/bin/sh", "-c", host.command, library.empty() ? "sh" : library}
               : Strings{programFolder() / "kernelpad-runner", library};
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
           (isReal(device) && lowerCase(device.id).starts_with(pattern + "/")) ||
           containsText(lowerCase(device.info.name), pattern) || containsText(lowerCase(device.platform), pattern);
}

std::string whyNoRunner(const Failure& failure) {
    const auto* loss = dynamic_cast<const PeerLost*>(&failure);
    return loss ? fmt::format("It ended with {}. {}{}Try it in a terminal: it must work without asking anything.",
                              loss->ending.text(), loss->lastWords, loss->lastWords.empty() ? "" : " ")
                : failure.message.text;
}

DriverListing listDriverOn(const Host& host, const Driver& driver, const std::stop_token& stop) {
    DriverListing listing{.driver = driver, .host = host};
    const Strings command = commandFor(host, driver.library);
    try {
        listing.runner = startPeer(command, host);
        listing.platforms = listing.runner->askUntil(
            stop, ListPlatforms{}, listingTimeout + (host.isRemote() ? host.longestStart : Seconds()));
        if (listing.platforms.empty())
            listing.problem = fmt::format(
                "The driver {} did not load, or found no hardware. Install {} again, or remove its .icd file.",
                driver.name, driver.library);
    } catch (const PeerLost& loss) {
        listing.problem = fmt::format(
            "The driver {} crashed while listing its devices ({}). Install a newer {}, or remove its .icd file. {}",
            driver.name, loss.ending.text(), driver.library, loss.lastWords);
    } catch (const PeerGaveUp& failure) {
        listing.problem = failure.message.text;
        listing.culprit = DriverListing::Culprit::Machine;
    } catch (const Failure& failure) {
        listing.problem = fmt::format("The driver {} could not list its devices. {} Install {} again.", driver.name,
                                      failure.message.text, driver.library);
    }
    for (std::size_t platform = 0; platform < listing.platforms.size(); ++platform)
        for (std::size_t device = 0; device < listing.platforms[platform].devices.size(); ++device)
            listing.devices.push_back({idOf(driver, listing.devices.size()),
                                       listing.platforms[platform].name,
                                       listing.platforms[platform].devices[device],
                                       command,
                                       {platform, device},
                                       host});
    if (listing.devices.empty())
        listing.runner = nullptr;
    return listing;
}

} // namespace

DriverListing listDriver(const Driver& driver, const std::stop_token& stop) {
    return listDriverOn({}, driver, stop);
}

Catalogue listHost(const std::string& command, bool withSimulator, const std::stop_token& stop, Timeout timeout) {
    Host host{command};
    if (timeout) {
        constexpr Seconds fewSignsOfLife{3};
        host.longestStart = *timeout;
        host.longestSilence = std::clamp(*timeout, fewSignsOfLife, host.longestSilence);
    }
    const auto unusable = [&](std::string problem) {
        return Catalogue{{.driver = {command},
                          .problem = std::move(problem),
                          .host = host,
                          .culprit = DriverListing::Culprit::HostCommand}};
    };
    Machine machine;
    try {
        machine =
            Peer(commandFor(host, ""), host).askUntil(stop, DescribeMachine{}, host.longestStart + host.longestSilence);
    } catch (const Failure& failure) {
        return unusable(fmt::format("The command {} gave no runner. {}", inQuotes(command), whyNoRunner(failure)));
    }
    host.machine = machine.name;
    host.runners = machine.runners;
    Catalogue catalogue;
    // One at a time, and none is kept: a scheduler may grant only one runner at once.
    for (const Driver& driver : machine.drivers) {
        if (!withSimulator && driver.isSimulator())
            continue;
        host.library = driver.library;
        catalogue.push_back(listDriverOn(host, {machine.name + "/" + driver.name, driver.library}, stop));
        catalogue.back().runner = nullptr;
    }
    return catalogue.empty() ? unusable(machine.name + " has no OpenCL driver.") : catalogue;
}

Catalogue listConfined(bool withSimulator) {
    const std::string script = programFolder().parent_path() / "lib/kernelpad-confined";
    Catalogue catalogue = listHost("'" + replaced(script, "'", R"('\'')") + "'", withSimulator);
    if (catalogue.front().culprit == DriverListing::Culprit::HostCommand)
        fail(Status::Unsupported, "Kernels cannot be confined on this machine, so the answers were not run. {}",
             catalogue.front().problem);
    // Its devices go by the names that they have outside.
    for (DriverListing& listing : catalogue)
        for (DeviceEntry& device : listing.devices)
            device.id.erase(0, device.id.find('/') + 1);
    return catalogue;
}

void addListings(Catalogue& catalogue, Catalogue more) {
    for (DriverListing& listing : more) {
        // Two commands may lead to one machine.
        while (std::ranges::count(catalogue, listing.driver.name, [](auto& old) { return old.driver.name; }) > 0)
            listing.driver.name += '+';
        for (std::size_t index = 0; index < listing.devices.size(); ++index)
            listing.devices[index].id = idOf(listing.driver, index);
        catalogue.push_back(std::move(listing));
    }
}

std::string DeviceEntry::label() const {
    return host.isRemote() ? info.name + " on " + host.machine : info.name;
}

Catalogue listDrivers(const std::vector<Driver>& drivers) {
    auto pending = mapped(drivers, [](const Driver& driver) {
        return std::async(std::launch::async, listDriver, driver, std::stop_token()).share();
    });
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
    if (const auto hindered = std::ranges::find(catalogue, DriverListing::Culprit::Machine, &DriverListing::culprit);
        hindered != catalogue.end())
        return hindered->problem;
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
