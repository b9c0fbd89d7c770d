#include "ui/editor/disk_follower.h"

#include "base/lists.h"
#include "ui/editor/editor_tabs.h"

namespace kp {

bool DiskFollower::Part::hasEdits() const {
    return known->isBehind || (isSetup ? !editor->document().setup->undoStack().isClean() : editor->isModified());
}

void DiskFollower::Part::reload(const DiskFile& disk) const {
    isSetup ? editor->document().setup->reload(disk, editor->document().path) : editor->reload(disk);
}

DiskFollower::DiskFollower(EditorTabs& tabs) : QObject(&tabs), m_tabs(tabs) {
    m_watch.setParent(this);
    connect(&m_watch, &FileWatch::changed, this, [this](const std::set<Path>& paths) {
        const std::vector<Path> open = mapped(parts(), [](const Part& part) { return part.path; });
        const auto isOpen = [&](const Path& path) { return contains(open, resolvedPath(path)); };
        if (std::ranges::any_of(paths, isOpen))
            refresh();
        for (const Path& path : paths)
            if (!isOpen(path))
                m_tabs.workbench().noteChangeOf(path);
    });
}

std::vector<DiskFollower::Part> DiskFollower::parts() const {
    std::vector<CodeEditor*> editors = m_tabs.editors();
    std::stable_partition(editors.begin(), editors.end(), [&](auto* editor) { return editor == m_tabs.current(); });
    std::vector<Part> all;
    for (CodeEditor* editor : editors) {
        Document& document = editor->document();
        if (document.isOnDisk)
            all.push_back({editor, document.path, &document.file, false});
        if (document.isOnDisk && document.setup)
            all.push_back({editor, document.setup->path(), &document.setup->file(), true});
    }
    return all;
}

void DiskFollower::refresh() {
    follow(nullptr);
}

bool DiskFollower::maySave(CodeEditor* editor) {
    return follow(editor);
}

bool DiskFollower::follow(const CodeEditor* saving) {
    watch(); // First, so that no change falls between the reading and the watching.
    bool asks = false;
    bool stopsSaving = false;
    for (const Part& part : parts()) {
        const DiskFile disk(part.path);
        const bool differs = disk.version != part.known->version;
        part.known->isMissing = differs && !disk.exists();
        if (!differs)
            continue;
        if (disk.bytes &&
            (!part.hasEdits() || (!part.isSetup && withoutByteOrderMark(*disk.bytes) == part.editor->bytes()))) {
            part.reload(disk);
            continue;
        }
        const bool stops = part.editor == saving && disk.exists() && !std::exchange(stopsSaving, true);
        if (!std::exchange(asks, true) || stops)
            ask(part, disk, stops);
    }
    m_bar->setVisible(asks);
    emit refreshed();
    return !stopsSaving;
}

void DiskFollower::ask(const Part& part, const DiskFile& disk, bool stopsSaving) {
    const auto choice = [this](const QString& label, const std::function<void()>& action) {
        return NoticeBar::Choice{label, [this, action] {
                                     action();
                                     refresh();
                                 }};
    };
    // It agrees to replace only the version that the question was about.
    const auto keep = choice(disk.exists() ? "&Keep Mine" : "&Keep It",
                             [part, version = disk.version] { *part.known = {.version = version, .isBehind = true}; });
    const auto load = [part, disk] { part.reload(disk); };
    const std::string name = part.path.filename();
    const std::string lead = stopsSaving ? "Not saved: " : "";
    if (!disk.exists())
        m_bar->display(name + " has been deleted or moved.",
                       {keep, part.isSetup ? choice("&Go Without It", load)
                                           : choice("&Close It", [this, part] { m_tabs.close(part.editor); })});
    else if (disk.bytes)
        m_bar->display(lead + name + " has been changed both here and by another program.",
                       {choice("&Load Theirs", load), keep});
    else
        m_bar->display(lead + name + " has been changed by another program. " + disk.problem, {keep});
}

void DiskFollower::watch() {
    std::set<Path> paths;
    for (const Part& part : parts())
        paths.insert(part.path);
    for (const SourceModel& source : m_tabs.workbench().sources())
        std::ranges::copy(source.inputs(), std::inserter(paths, paths.end()));
    m_watch.setPaths(paths);
}

} // namespace kp
