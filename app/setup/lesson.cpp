#include "setup/lesson.h"

#include "base/lists.h"
#include "setup/constants.h"
#include "setup/file/setup_file.h"
#include "setup/file/toml_source.h"

namespace kp {
namespace {

constexpr const char* keysFile = "lesson.toml";

/// Reads lesson.toml into a lesson that has its setup already.
class KeysReader {
public:
    KeysReader(std::string_view text, Lesson& lesson)
        : m_path(lesson.folder / keysFile), m_source(text, m_path), m_lesson(lesson) {}

    void read() {
        Task& task = m_lesson.task;
        const Strings keys{"hints", "trials", "max_global_loads", "max_global_stores"};
        for (const TomlEntry& entry : entriesOf(m_source.root())) {
            const std::string key(entry.key->str());
            const toml::node& value = *entry.value;
            within(key, placeOf(value), [&] {
                if (!contains(keys, key))
                    refuse("There is no such key. The nearest is '{}'.", nearest(key, keys));
                if (key == "hints")
                    m_lesson.hints = mapped(listOf(value), hint);
                else if (key == "trials")
                    task.trials = mapped(listOf(value), [this](const toml::node& item) { return trial(item); });
                else
                    (key == "max_global_loads" ? task.maxGlobalLoads : task.maxGlobalStores) = limit(value);
                if (task.trials.empty())
                    refuse("There must be at least one.");
            });
        }
    }

private:
    Location placeOf(const toml::node& node) const { return {m_path, static_cast<int>(node.source().begin.line)}; }

    static const toml::array& listOf(const toml::node& node) {
        if (!node.is_array())
            refuse("It takes a list, in square brackets.");
        return *node.as_array();
    }

    static std::string hint(const toml::node& node) {
        if (!node.is_string())
            refuse("Each is text in quotes.");
        return node.as_string()->get();
    }

    std::string term(const toml::node& node) const {
        if (const auto* whole = node.as_integer())
            return std::to_string(whole->get());
        if (node.is_floating_point())
            return replaced(m_source.textOf(node), "_", "");
        if (!node.is_string())
            refuse("A value is a number, or an expression in quotes.");
        return node.as_string()->get();
    }

    Term limit(const toml::node& node) const {
        Term limit{term(node)};
        evaluate(limit.text, scopeOf(m_lesson.task.project)); // Refuses it now, and not only when Check has run.
        return limit;
    }

    Trial trial(const toml::node& node) const {
        return within("", placeOf(node), [&] {
            if (!node.is_table())
                refuse("Each is a table, such as {{ n = 100, seed = 2 }}.");
            Trial trial;
            for (const TomlEntry& entry : entriesOf(*node.as_table())) {
                const Setting setting{std::string(entry.key->str()), {term(*entry.value)}};
                requireSetting(m_lesson.task.project.setup, setting.name);
                trial.values.push_back(setting);
            }
            return trial;
        });
    }

    Path m_path;
    TomlSource m_source;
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
