#include "ui/window/navigator.h"

#include "base/lists.h"
#include "document/tools/checking.h"
#include "ui/widgets/parts.h"

#include <QApplication>

namespace kp {

Navigator::Navigator(Panes& panes) : m_panes(panes) {
    connect(panes.examples, &ExampleList::chosen, this, &Navigator::openExample);
    connect(panes.accesses, &AccessPane::placeChosen, this, &Navigator::goTo);
    for (const LogPane* pane :
         std::array<const LogPane*, 3>{panes.logDock->log, panes.logDock->problems, panes.tune->messages()}) {
        connect(pane, &LogPane::placeChosen, this, &Navigator::goTo);
        connect(pane, &LogPane::fixChosen, this, &Navigator::apply);
    }
    connect(panes.editors, &EditorTabs::editorAdded, this, [this](CodeEditor* editor) {
        connect(editor, &CodeEditor::historyMoved, this,
                [this, editor](const std::optional<Undone>& what, bool isRedo) { showUndone(*editor, what, isRedo); });
    });
}

void Navigator::goTo(const Location& where) {
    if (CodeEditor* editor = m_panes.editors->open(where.file, true))
        editor->goTo(where);
}

void Navigator::openExample(const QString& path) {
    m_panes.editors->add(ExampleList::open(path));
    source().runs().run();
}

void Navigator::fixAtCaret() {
    const CodeEditor& editor = *m_panes.editors->current();
    if (const auto fix =
            source().problems().fixAt(editor.locationOf(editor.SendScintilla(QsciScintilla::SCI_GETCURRENTPOS))))
        apply(*fix);
}

void Navigator::apply(const Fix& fix) {
    const auto editText = [this](const Fix::EditText& text) {
        // Its places are those of the text that Clang read.
        if (CodeEditor* editor =
                source().problems().areCurrent() ? m_panes.editors->open(text.edits.at(0).start.file, true) : nullptr)
            editor->apply(text.edits);
    };
    const auto define = [&](const Fix::Define& macro) {
        if (!changeSetup(fix))
            return;
        m_panes.setup.showNow();
        m_panes.reveal(m_panes.setup.build);
        m_panes.setup.build->editRow(qs(macro.name));
    };
    const auto goToCell = [this](const Fix::ShowCell& cell) {
        m_panes.reveal(m_panes.table);
        m_panes.table->goTo(cell.buffer, Role::Present, cell.element);
    };
    std::visit(Overloaded{editText, define, goToCell, [this](const Fix::Check& kind) { check(source(), kind.isQuick); },
                          [&](const auto&) { changeSetup(fix) ? source().runs().run() : void(); }},
               fix.action);
}

bool Navigator::changeSetup(const Fix& fix) {
    SetupDocument* setup = source().setup();
    try {
        if (setup && fix.as<Fix::AllowOptions>())
            setup->allowAnyOption();
        else if (setup)
            setup->edit("fix “" + qs(fix.label) + "”", [&](Setup& changed) { applyFix(changed, fix); });
        return setup != nullptr;
    } catch (const Failure& failure) {
        source().say(qs(failure.message.text), Mood::Bad);
        return false;
    }
}

CodeEditor& Navigator::historyOwner() const {
    const EditorTabs& tabs = *m_panes.editors;
    return tabs.isAncestorOf(QApplication::focusWidget()) || !tabs.source() ? *tabs.current() : *tabs.source();
}

void Navigator::showUndone(CodeEditor& editor, const std::optional<Undone>& what, bool isRedo) {
    if (!what)
        return source().isBusy() ? void() : source().say(isRedo ? "Nothing to redo." : "Nothing to undo.", Mood::Quiet);
    const QPointer<QWidget> focused = QApplication::focusWidget();
    what->place ? show(*what->place) : m_panes.editors->bringForward(&editor);
    if (focused && focused->isVisible())
        focused->setFocus();
    if (!source().isBusy())
        source().say((isRedo ? "Redid the " : "Undid the ") + what->label + ".", Mood::Quiet);
}

void Navigator::show(const SetupPlace& place) {
    const auto launch = [this](const SetupPlace::Launch& changed) {
        m_panes.reveal(m_panes.setup.launch);
        if (changed.step)
            m_panes.setup.launch->chooseStep(*changed.step);
    };
    const auto sweep = [this](SetupPlace::Sweep) {
        m_panes.reveal(m_panes.tune);
        m_panes.tune->editSweep();
    };
    std::visit(Overloaded{launch, sweep, [this](const SetupPlace::Cell& cell) { showCell(cell); },
                          [this](SetupPlace::Build) { m_panes.reveal(m_panes.setup.build); },
                          [this](SetupPlace::Controls) { m_panes.reveal(m_panes.setup.controls); }},
               place.part);
}

void Navigator::showCell(const SetupPlace::Cell& cell) {
    const std::shared_ptr<const Plan>& plan = source().results().plan();
    const BufferPlan* buffer = plan ? findNamed(plan->buffers, cell.buffer) : nullptr;
    if (!buffer)
        return;
    m_panes.reveal(m_panes.table);
    m_panes.table->goTo(cell.buffer, Role::Start,
                        cell.index / (cell.countsScalars ? Layout(buffer->storage.type).fields().size() : 1));
}

} // namespace kp
