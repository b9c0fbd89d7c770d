#pragma once

#include "jobs/run/run_job.h"

#include <list>

namespace kp {

struct CommandOptions {
    Strings files;
    bool json = false;
    Strings devices;
    Strings hosts;
    std::string kernel;
    Strings settings; ///< NAME=VALUE, as are the next two.
    Strings defines;
    Strings saves;
    Strings includeFolders;
    double timeout = 60;
    bool allowAnyOption = false;
    bool quick = false;
    int line = 0;
    std::string expression;
    std::string header; ///< That holds the line, if the source does not.
    std::uint64_t launch = 1;
    std::optional<double> budget; ///< In seconds.
    std::size_t jobs = 0;
    std::string baseline;
    bool peaks = false;
    bool properties = false;
    std::string answers; ///< The folder to mark.
    std::string language;
    std::string folder;
    bool force = false;
};

/// Refuses text without a name and an equals sign.
std::pair<std::string, std::string> splitAssignment(const std::string& text, std::string_view option);
Trial trialOf(const Strings& assignments, std::string_view option);

/// Those of -I, before the setup's own.
void addIncludeFolders(Setup& setup, const CommandOptions& options);
/// The project, with -I, --set and --define applied.
Project loadProject(const std::string& file, const CommandOptions& options);

Catalogue listHosts(const CommandOptions& options, bool withSimulator);
/// The drivers of each --host, then those here. A host that cannot be reached is a failure, unless there are `warnings`
/// to add to and another host answers.
Catalogue catalogueFor(const CommandOptions& options, Messages* warnings = nullptr);

/// Those that --device names, or the default one.
std::list<DeviceLink> openDevices(const CommandOptions& options);

RunJob::Options jobOptionsOf(const CommandOptions& options);

/// Each returns its exit status.
int devicesCommand(const CommandOptions& options);
int inspectCommand(const CommandOptions& options);
int runCommand(const CommandOptions& options);
int checkCommand(const CommandOptions& options);
int watchCommand(const CommandOptions& options);
int compareCommand(const CommandOptions& options);
int tuneCommand(const CommandOptions& options);
int markCommand(const CommandOptions& options);
int exportCommand(const CommandOptions& options);

} // namespace kp
