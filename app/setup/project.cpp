#include "setup/project.h"

#include "base/lists.h"
#include "setup/file/setup_file.h"

namespace kp {
namespace {

constexpr std::string_view setupEnding = ".run.toml";

} // namespace

Location Project::locate(const Origin& origin) const {
    return origin.line > 0 ? Location{setupPath, origin.line, origin.column} : Location{};
}

Path Project::resolve(const std::string& path) const {
    const Path typed = resolvedPath(setupPath.parent_path() / path);
    std::error_code ignored;
    // A setup typed on Windows separates folders with backslashes.
    return exists(typed, ignored) ? typed : resolvedPath(setupPath.parent_path() / replaced(path, "\\", "/"));
}

bool isSetupPath(const Path& path) {
    return lowerCase(path.extension().string()) == ".toml";
}

Path setupPathFor(const Path& sourcePath) {
    return Path(sourcePath).replace_extension(setupEnding);
}

Path sourcePathFor(const Path& setupPath, const Setup& setup) {
    const Path stem = setupPath.stem();
    const std::string byName = (lowerCase(stem.extension().string()) == ".run" ? stem.stem() : stem).string() + ".cl";
    return Project{.setupPath = setupPath}.resolve(setup.source.empty() ? byName : setup.source);
}

void requireOwnSetup(const Path& source, const Path& setupPath, const Setup& setup) {
    if (!setup.source.empty() && sourcePathFor(setupPath, setup) != resolvedPath(source))
        refuse("{} is beside {}, but names another source, {}. Open the setup itself, or rename it.",
               setupPath.filename().string(), source.filename().string(), setup.source);
}

Project loadProject(const Path& file) {
    Project project;
    project.setupPath = resolvedPath(isSetupPath(file) ? file : setupPathFor(file));
    if (isSetupPath(file) || isFile(project.setupPath))
        project.setup = parseSetup(readText(project.setupPath), project.setupPath);
    if (!isSetupPath(file))
        requireOwnSetup(file, project.setupPath, project.setup);
    project.sourcePath = isSetupPath(file) ? sourcePathFor(project.setupPath, project.setup) : resolvedPath(file);
    project.text = withoutByteOrderMark(readText(project.sourcePath));
    return project;
}

bool setValue(Setup& setup, const std::string& name, const std::string& value) {
    bool found = false;
    for (std::vector<Setting>* settings : {&setup.constants, &setup.defines})
        if (findNamed(*settings, name)) {
            put(*settings, name, value);
            found = true;
        }
    return found;
}

void put(std::vector<Setting>& settings, const std::string& name, const std::string& value, bool guessed) {
    Setting* setting = findNamed(settings, name);
    (setting ? *setting : settings.emplace_back()) = {name, {value}, guessed};
}

} // namespace kp
