#pragma once

#include "protocol/source.h"
#include "setup/setup.h"

namespace kp {

/// A source and its setup, as they are at one moment.
struct Project {
    Path sourcePath;
    std::string text; ///< Without a byte order mark.
    Path setupPath;   ///< Where the setup is or would be; its paths are relative to that folder.
    Setup setup;
    std::map<Path, std::string> unsavedFiles; ///< By resolvedPath(); they count in place of what is on disk.
    bool allowsAnyOption = false;

    Location locate(const Origin& origin) const;
    Path resolve(const std::string& path) const;
};

bool isSetupPath(const Path& path);
/// NAME.run.toml for NAME.cl.
Path setupPathFor(const Path& sourcePath);
Path sourcePathFor(const Path& setupPath, const Setup& setup);

/// Refuses a setup that lies beside `source` but names another.
void requireOwnSetup(const Path& source, const Path& setupPath, const Setup& setup);

/// From a source or a setup. A source with no setup beside it gets an empty one.
Project loadProject(const Path& file);

/// Gives a constant or a define that the setup has a new value; false if it has none of that name.
bool setValue(Setup& setup, const std::string& name, const std::string& value);
/// Adds the setting, or replaces its value.
void put(std::vector<Setting>& settings, const std::string& name, const std::string& value, bool guessed = false);

} // namespace kp
