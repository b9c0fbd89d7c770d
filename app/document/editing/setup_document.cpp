#include "document/editing/setup_document.h"

#include "setup/file/setup_file.h"
#include "setup/guessing/inference.h"

namespace kp {
namespace {

/// Visits the paths of the data files, as they were typed.
template <class AnySetup, class Visit>
void forEachDataFile(AnySetup& setup, Visit visit) {
    for (auto& buffer : setup.buffers)
        if (buffer.init.kind == Data::Kind::File)
            visit(buffer.init.text);
    for (auto& expected : setup.expect)
        if (expected.data.kind == Data::Kind::File)
            visit(expected.data.text);
}

void movePaths(Setup& setup, const Path& from, const Path& to) {
    const auto move = [&](std::string& path) {
        if (Path(path).is_relative())
            path = Project{.setupPath = from}.resolve(path).lexically_proximate(to.parent_path());
    };
    std::ranges::for_each(setup.include, move);
    forEachDataFile(setup, move);
}

/// A setup that is read again has new steps, which take over from those that they resemble most.
void inheritStepIds(Setup& setup, const Setup& before) {
    std::vector<Step*> heirs = allSteps(setup);
    std::vector<const Step*> gone = allSteps(before);
    const auto passOn = [&](const auto& resembles) {
        std::erase_if(heirs, [&](Step* heir) {
            const auto old = std::ranges::find_if(gone, [&](const Step* step) { return resembles(*step, *heir); });
            if (old == gone.end())
                return false;
            heir->id = (*old)->id;
            gone.erase(old);
            return true;
        });
    };
    passOn(std::equal_to());
    passOn([](const Step& a, const Step& b) {
        return a.launch() && b.launch() ? a.launch()->kernel == b.launch()->kernel : a.loop() && b.loop();
    });
}

} // namespace

/// Holds the state that is not the present one, and exchanges the two.
class SetupDocument::Change : public QUndoCommand {
public:
    Change(const QString& label, SetupDocument& document, State other)
        : QUndoCommand(label), m_document(document), m_other(std::move(other)) {}

    void undo() override { redo(); }
    void redo() override {
        std::swap(m_document.m_state, m_other);
        emit m_document.edited();
    }

private:
    SetupDocument& m_document;
    State m_other;
};

std::string SetupDocument::State::fileText() const {
    return problem ? *text : setupText(live.setup, *text);
}

SetupDocument::SetupDocument(Path path, std::string text, KnownFile file)
    : m_path(std::move(path)), m_file(std::move(file)), m_state(stateOf(std::move(text), {})) {
    m_undoStack.setUndoLimit(500);
}

SetupDocument::State SetupDocument::stateOf(std::string text, const std::optional<Path>& sourcePath) const {
    State state{std::make_shared<const std::string>(std::move(text))};
    try {
        Setup setup = parseSetup(*state.text, m_path);
        if (sourcePath)
            requireOwnSetup(*sourcePath, m_path, setup);
        state.live.setup = std::move(setup);
    } catch (const Failure& failure) {
        state.problem = failure;
    }
    return state;
}

void SetupDocument::reload(const DiskFile& disk, const Path& sourcePath) {
    m_file = {disk.version};
    State next = stateOf(disk.bytes.value_or(""), sourcePath);
    inheritStepIds(next.live.setup, setup());
    addStep("reload", std::move(next));
    m_undoStack.setClean();
}

void SetupDocument::edit(const QString& label, const std::function<void(Setup&)>& change, EditKind kind) {
    if (problem())
        refuse("{} has an error. Mend that first.", m_path.filename().string());
    State next = m_state;
    change(next.live.setup);
    if (next.live.setup == setup())
        return;
    if (kind == EditKind::Move && label == m_moveUnderWay && !m_undoStack.isClean()) {
        m_state = std::move(next);
        emit edited();
    } else {
        addStep(label, std::move(next));
    }
    m_moveUnderWay = kind == EditKind::Move ? label : QString();
}

void SetupDocument::addStep(const QString& label, State next) {
    endStep();
    m_undoStack.push(new Change(label, *this, std::move(next)));
    emit stepAdded();
}

void SetupDocument::adopt(LiveSetup live) {
    if (problem() || live == m_state.live)
        return;
    m_state.live = std::move(live);
    emit adopted();
}

bool SetupDocument::needsFile(const Setup& setup) const {
    return problem() || isModified() || !isAllGuessed(setup);
}

void SetupDocument::saveAs(const Path& path, const Path& sourcePath) {
    State state = m_state;
    Setup& saved = state.live.setup;
    const bool changesFolder = path.parent_path() != m_path.parent_path();
    if (changesFolder)
        movePaths(saved, m_path, path);
    if (sourcePathFor(path, saved) != sourcePath)
        saved.source =
            sourcePathFor(path, {}) == sourcePath ? "" : sourcePath.lexically_proximate(path.parent_path()).string();
    KnownFile file{path == m_path && isFile(path) ? m_file.version : ""};
    // A setup that lies at a new path belongs to the file that was replaced, and must not be taken for ours.
    if (needsFile(saved) || (file.version.empty() && isFile(path))) {
        const std::string text = state.fileText();
        if (std::exchange(file.version, digest(text)) != digest(text))
            writeFile(path, text);
    }
    m_path = path;
    m_file = file;
    if (changesFolder && saved != setup())
        m_undoStack.clear(); // Earlier states hold paths that are relative to the old folder.
    m_undoStack.setClean();
    adopt(std::move(state.live));
}

std::function<std::string()> SetupDocument::textMaker() const {
    return [state = m_state, isNeeded = needsFile(setup())] { return isNeeded ? state.fileText() : *state.text; };
}

std::vector<Path> SetupDocument::dataFiles() const {
    std::vector<Path> paths;
    forEachDataFile(setup(),
                    [&](const std::string& path) { paths.push_back(Project{.setupPath = m_path}.resolve(path)); });
    return paths;
}

void SetupDocument::allowAnyOption() {
    m_allowedOptions = setup().options.text;
    emit edited();
}

} // namespace kp
