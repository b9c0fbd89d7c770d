#pragma once

#include "setup/project.h"
#include "workers/peer.h"

namespace kp {

struct CommandOptions {
    Strings files;
    bool json = false;
    Strings devices;
    std::string kernel;
    Strings settings; ///< NAME=VALUE, as are the next two.
    Strings defines;
    Strings saves;
    double timeout = 60;
    bool allowAnyOption = false;
};

/// Refuses text without a name and an equals sign.
std::pair<std::string, std::string> splitAssignment(const std::string& text, std::string_view option);

/// The project, with --set and --define applied.
Project loadProject(const std::string& file, const CommandOptions& options);

/// Each returns its exit status.
int devicesCommand(const CommandOptions& options);
int inspectCommand(const CommandOptions& options);
int runCommand(const CommandOptions& options);

} // namespace kp
