#include "setup/lesson.h"

#include "base/lists.h"
#include "setup/constants.h"
#include "setup/file/setup_file.h"
#include "setup/file/toml_reader.h"

namespace kp {
namespace {

constexpr const char* keysFile = "lesson.toml";

/// Reads lesson.toml into a lesson that has its setup already.
class KeysReader : TomlReader {
public:
    KeysReader(std::string_view text, Lesson& lesson) : TomlReader(text, lesson.folder / keysFile), m_lesson(lesson) {}

    void read() {
        Task& task = m_lesson.task;
        readKeys(root(), {{"hints", [&](Node n) { m_lesson.hints = strings(items(n)); }},
                          {"trials", [&](Node n) { task.trials = trials(n); }},
                          {"max_global_loads", [&](Node n) { task.maxGlobalLoads = limit(n); }},
                          {"max_global_stores", [&](Node n) { task.maxGlobalStores = limit(n); }}});
    }

private:
    Term limit(Node node) const {
        Term limit = term(node);
        // Refuses it now, and not only when Check has run.
        within(key(), locationOf(node), [&] { evaluate(limit.text, scopeOf(m_lesson.task.project)); });
        return limit;
    }

    std::vector<Trial> trials(Node node) {
        if (items(node).empty() || !items(node).is_homogeneous(toml::node_type::table))
            needs(node, "at least one table, such as [{ n = 100, seed = 2 }]");
        return mapped(items(node), [&](Node table) {
            Trial trial;
            eachNamed(table, [&](const std::string& name, Node value) {
                within("trials", locationOf(value), [&] { requireSetting(m_lesson.task.project.setup, name); });
                trial.values.push_back({name, term(value)});
            });
            return trial;
        });
    }

    Lesson& m_lesson;
};

Project projectOf(const Path& setupPath, std::string_view setupText) {
    Project project{.setupPath = setupPath, .setup = parseSetup(setupText, setupPath)};
    if (project.setup.steps.empty())
        refuse("{} has no steps. Answers would each be run in a way of their own.", setupPath.string());
    project.sourcePath = sourcePathFor(setupPath, project.setup);
    return project;
}

} // namespace

bool isLessonFolder(const Path& folder) {
    return isFile(folder / keysFile);
}

std::vector<Path> lessonFilesIn(const Path& folder) {
    return mapped(Strings{keysFile, "text.md", "start.cl", "start.run.toml", "solution.cl"},
                  [&](const std::string& name) { return folder / name; });
}

Lesson loadLesson(const Path& folder, const TextReader& read) {
    const auto textOf = [&](const char* name) { return std::string(withoutByteOrderMark(read(folder / name))); };
    Lesson lesson{.folder = folder,
                  .text = textOf("text.md"),
                  .start = textOf("start.cl"),
                  .setupText = textOf("start.run.toml")};
    std::string_view rest = trimmed(lesson.text);
    const std::string_view heading = takeLine(rest);
    lesson.title = heading.starts_with("# ") ? std::string(trimmed(heading.substr(2))) : folder.filename().string();

    Project& project = lesson.task.project = projectOf(folder / "start.run.toml", lesson.setupText);
    project.sourcePath = folder / "solution.cl";
    project.text = textOf("solution.cl");
    if (project.text.empty())
        refuse("{} is empty.", project.sourcePath.string());
    const std::string keys = textOf(keysFile);
    KeysReader(keys, lesson).read();
    return lesson;
}

Task loadTask(const Path& path) {
    const Path resolved = resolvedPath(path);
    if (resolved.filename() == keysFile)
        return loadLesson(resolved.parent_path()).task;
    if (isLessonFolder(resolved))
        return loadLesson(resolved).task;
    if (!isFile(resolved))
        refuse("{} is neither a setup nor a lesson's folder, which holds {}.", path.string(), keysFile);
    const Path setupPath = isSetupPath(resolved) ? resolved : setupPathFor(resolved);
    Task task{projectOf(setupPath, readText(setupPath))};
    if (needsSolution(task.project.setup))
        task.project.text = within("The setup's own source must give the right values", {}, [&] {
            return std::string(withoutByteOrderMark(readText(task.project.sourcePath)));
        });
    return task;
}

bool needsSolution(const Setup& setup) {
    // Another buffer would be worked out by the answer's own kernels.
    return setup.expect.empty() || std::ranges::any_of(setup.expect, [](const Expected& expected) {
               return expected.data.kind == Data::Kind::Buffer;
           });
}

} // namespace kp
