#pragma once

#include "document/editing/setup_document.h"
#include "document/editing/setup_place.h"

#include <QPointer>

namespace kp {

/// The steps of a text, as its editor keeps them.
class TextSteps {
public:
    virtual ~TextSteps() = default;

    /// These return the line of the change.
    virtual int undoStep() = 0;
    virtual int redoStep() = 0;
    /// What is typed next begins a step of its own.
    virtual void endStep() = 0;
};

/// What an undo or a redo has changed.
struct Undone {
    QString label;                   ///< Such as "change of n".
    std::optional<SetupPlace> place; ///< Nothing for the text.
};

/// One history for a document's text, cells and setup. The editor and the setup keep their own steps, and this keeps
/// the order in which they were made.
class History : public QObject {
public:
    explicit History(TextSteps& text) : m_text(text) {}

    /// Null for a header. The steps of the setup before are forgotten.
    void setSetup(SetupDocument* setup);
    void noteTextStep();
    /// The steps that `change` makes are undone as one.
    void join(const std::function<void()>& change);

    /// These return nothing at the history's end.
    std::optional<Undone> undo();
    std::optional<Undone> redo();

private:
    enum class Part { Text, Setup };

    struct Entry {
        Part part;
        bool joinsEarlier = false;
    };

    void note(Part part);
    std::optional<Undone> move(std::vector<Entry>& from, std::vector<Entry>& to);

    TextSteps& m_text;
    QPointer<SetupDocument> m_setup;
    std::vector<Entry> m_done;
    std::vector<Entry> m_undone;
};

} // namespace kp
