#include "cli/options.h"

#include "base/lists.h"

namespace kp {
namespace {

/// NAME, NAME=VALUE or NAME(PARAMETERS)=VALUE.
void applyDefine(Setup& setup, const std::string& define) {
    const std::string whole = containsText(define, "=") ? define : define + "=1";
    const std::size_t equals = whole.find('=');
    const std::size_t bracket = whole.find('(');
    if (bracket > equals) {
        const auto [name, value] = splitAssignment(whole, "--define");
        return put(setup.defines, name, value);
    }
    std::string head = whole.substr(0, equals);
    std::erase_if(head, isSpace);
    if (!isIdentifier(whole.substr(0, bracket)) || !head.ends_with(')'))
        refuse("--define takes NAME=VALUE or NAME(PARAMETERS)=VALUE, not {}.", inQuotes(define));
    // It is no value that an expression or a sweep could use, so it goes among the options.
    eraseNamed(setup.defines, whole.substr(0, bracket));
    setup.options.text += fmt::format(R"( "-D{} ")", replaced(head + whole.substr(equals), "\"", "\\\""));
}

} // namespace

std::pair<std::string, std::string> splitAssignment(const std::string& text, std::string_view option) {
    const std::size_t equals = text.find('=');
    if (equals == std::string::npos || !isIdentifier(text.substr(0, equals)))
        refuse("{} takes NAME=VALUE, not {}.", option, inQuotes(text));
    return {text.substr(0, equals), text.substr(equals + 1)};
}

void addIncludeFolders(Setup& setup, const CommandOptions& options) {
    Strings folders = mapped(options.includeFolders, [](const std::string& folder) {
        if (std::error_code ignored; !is_directory(Path(folder), ignored))
            refuse("-I: there is no folder {}.", inQuotes(folder));
        return resolvedPath(folder).string();
    });
    append(folders, setup.include);
    setup.include = std::move(folders);
}

Trial trialOf(const Strings& assignments, std::string_view option) {
    return {mapped(assignments, [&](const std::string& assignment) {
        const auto [name, value] = splitAssignment(assignment, option);
        return Setting{name, {value}};
    })};
}

Project loadProject(const std::string& file, const CommandOptions& options) {
    Project project = loadProject(file);
    Setup& setup = project.setup;
    project.allowsAnyOption = options.allowAnyOption;
    addIncludeFolders(setup, options);
    for (const std::string& define : options.defines)
        applyDefine(setup, define);
    const Trial settings = trialOf(options.settings, "--set");
    for (const Setting& setting : settings.values) {
        if (setup.steps.empty() && !findNamed(setup.defines, setting.name))
            put(setup.constants, setting.name, {}); // Whether the inferred setup uses it is checked once there is one.
        within("--set", {}, [&] { requireSetting(setup, setting.name); });
    }
    settings.applyTo(setup);
    if (!options.kernel.empty() && !setup.steps.empty())
        refuse("--kernel is for a source without a setup, but {} has steps of its own.",
               project.setupPath.filename().string());
    return project;
}

Catalogue listHosts(const CommandOptions& options, bool withSimulator) {
    const auto pending = mapped(options.hosts, [&](const std::string& command) {
        if (trimmed(command).empty())
            refuse("--host takes a command, such as 'ssh gpu-box kernelpad-runner'.");
        return std::async(std::launch::async, listHost, command, withSimulator, std::stop_token(),
                          Seconds(options.timeout))
            .share();
    });
    Catalogue catalogue;
    for (const auto& listings : pending)
        addListings(catalogue, listings.get());
    return catalogue;
}

Catalogue catalogueFor(const CommandOptions& options, Messages* warnings) {
    const bool mayNameSimulator = std::ranges::any_of(options.devices, [](auto& pattern) {
        return !contains(Strings{"gpu", "cpu", "all"}, pattern);
    });
    Catalogue catalogue = listHosts(options, mayNameSimulator);
    const bool anyHostAnswers = !devicesOf(catalogue).empty();
    addListings(catalogue, listDrivers(installedDrivers(mayNameSimulator)));
    for (const DriverListing& listing : catalogue) {
        // Going on without the host would quietly run on the wrong machine.
        if (listing.culprit == DriverListing::Culprit::HostCommand && (!warnings || !anyHostAnswers))
            fail(Status::Unsupported, "{}", listing.problem);
        if (!listing.problem.empty() && warnings)
            warnings->push_back({Severity::Warning, listing.problem});
    }
    return catalogue;
}

std::list<DeviceLink> openDevices(const CommandOptions& options) {
    Catalogue catalogue = catalogueFor(options);
    std::list<DeviceLink> devices;
    for (const DeviceEntry& device : chooseDevices(catalogue, options.devices))
        devices.emplace_back(device, takeRunner(catalogue, device));
    if (!options.saves.empty() && devices.size() * options.files.size() > 1)
        refuse("--save takes one file and one device, or each result would overwrite the last.");
    return devices;
}

RunJob::Options jobOptionsOf(const CommandOptions& options) {
    Trial given = trialOf(options.settings, "--set");
    for (const std::string& define : options.defines) {
        const std::size_t equals = define.find('=');
        given.values.push_back(
            {define.substr(0, equals), {equals == std::string::npos ? "1" : define.substr(equals + 1)}});
    }
    return {.kernel = options.kernel, .given = std::move(given), .timeout = Seconds(options.timeout)};
}

} // namespace kp
