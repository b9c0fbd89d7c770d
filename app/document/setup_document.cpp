#include "document/setup_document.h"

#include "setup/inference.h"
#include "setup/setup_file.h"

namespace kp {
namespace {

void movePaths(Setup& setup, const Path& from, const Path& to) {
    const auto move = [&](std::string& path) {
        if (Path(path).is_relative())
            path = Project{.setupPath = from}.resolve(path).lexically_proximate(to.parent_path());
    };
    std::ranges::for_each(setup.include, move);
    for (Buffer& buffer : setup.buffers)
        if (buffer.init.kind == Data::Kind::File)
            move(buffer.init.text);
    for (Expected& expected : setup.expect)
        if (expected.data.kind == Data::Kind::File)
            move(expected.data.text);
}

} // namespace

/// Holds the state that is not the present one, and exchanges the two.
class SetupDocument::Change : public QUndoCommand {
public:
    Change(const QString& label, SetupDocument& document, LiveSetup other)
        : QUndoCommand(label), m_document(document), m_other(std::move(other)) {}

    void undo() override { redo(); }
    void redo() override {
        std::swap(m_document.m_live, m_other);
        emit m_document.edited();
    }

private:
    SetupDocument& m_document;
    LiveSetup m_other;
};

SetupDocument::SetupDocument(Path path, std::string text) : m_path(std::move(path)) {
    m_undoStack.setUndoLimit(500);
    reset(std::move(text));
}

void SetupDocument::reset(std::string text) {
    m_text = std::move(text);
    m_saved.reset();
    m_live = {};
    m_problem.reset();
    m_undoStack.clear();
    try {
        m_live.setup = parseSetup(m_text, m_path);
    } catch (const Failure& failure) {
        m_problem = failure;
    }
    emit edited();
}

void SetupDocument::edit(const QString& label, const std::function<void(Setup&)>& change) {
    if (m_problem)
        refuse("{} has an error. Mend that first.", m_path.filename().string());
    LiveSetup next = m_live;
    change(next.setup);
    if (next.setup != m_live.setup)
        m_undoStack.push(new Change(label, *this, std::move(next)));
}

void SetupDocument::adopt(LiveSetup live) {
    if (m_problem || live == m_live)
        return;
    m_live = std::move(live);
    emit adopted();
}

void SetupDocument::saveAs(const Path& path, const Path& sourcePath) {
    if (m_problem)
        return;
    LiveSetup live = m_live;
    const bool changesFolder = path.parent_path() != m_path.parent_path();
    if (changesFolder)
        movePaths(live.setup, m_path, path);
    if (sourcePathFor(path, live.setup) != sourcePath)
        live.setup.source =
            sourcePathFor(path, {}) == sourcePath ? "" : sourcePath.lexically_proximate(path.parent_path()).string();
    // A setup that lies at a new path belongs to the file that was replaced, and must not be taken for ours.
    if (isModified() || !isAllGuessed(live.setup) || (path != m_path && isFile(path))) {
        const std::string text = setupText(live.setup, m_text);
        if (path != m_path || !isFile(path) || text != m_saved.value_or(m_text))
            writeFile(path, text);
        m_saved = text;
    }
    m_path = path;
    if (changesFolder && live.setup != m_live.setup)
        m_undoStack.clear(); // Earlier states hold paths that are relative to the old folder.
    m_undoStack.setClean();
    adopt(std::move(live));
}

void SetupDocument::allowAnyOption() {
    m_allowedOptions = setup().options.text;
    emit edited();
}

} // namespace kp
