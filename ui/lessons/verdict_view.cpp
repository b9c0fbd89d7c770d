#include "ui/lessons/verdict_view.h"

#include "document/qt_text.h"
#include "ui/widgets/parts.h"

#include <QAbstractTextDocumentLayout>
#include <QStyle>

#include <array>

namespace kp {

VerdictView::VerdictView()
    : m_headline(makeLabel("verdict", "verdict")),
      m_tryTrial(
          makeButton("tryTrial", {}, "→ Show this trial in the table", [this] { emit trialChosen(m_failedTrial); })),
      m_next(makeButton("onToNextLesson", {}, "→ On to the next lesson", [this] { emit nextLessonChosen(); })) {
    m_headline->setWordWrap(true);
    m_headline->setContentsMargins(0, 0, 0, 0);
    QVBoxLayout* column = makeColumn(this);
    column->addWidget(m_headline);
    column->addWidget(m_messages);
    for (QToolButton* link : {m_tryTrial, m_next}) {
        link->setProperty("role", "link");
        link->setToolTip({});
        column->addWidget(link);
    }
    connect(m_messages, &LogPane::placeChosen, this, &VerdictView::placeChosen);
    connect(m_messages->document()->documentLayout(), &QAbstractTextDocumentLayout::documentSizeChanged, this,
            &VerdictView::fitMessages, Qt::QueuedConnection);
    hide();
}

void VerdictView::display(const Verdict& verdict, bool hasNextLesson) {
    const TrialResult* failure = verdict.firstFailure();
    Messages messages = failure ? failure->messages : verdict.notes();
    for (Message& message : messages) // The setup is not the learner's to change.
        message.fixes.clear();
    const Tone passTone = verdict.isPartial || !verdict.doubts.empty() ? Tone::Partial : Tone::Good;
    present(qs(verdict.summary()), failure ? Tone::Bad : passTone, messages);
    m_failedTrial = failure ? failure->trial : Trial();
    m_tryTrial->setVisible(verdict.blamesTrial());
    m_next->setVisible(!failure && hasNextLesson);
}

void VerdictView::displayNote(const QString& text, const Messages& messages) {
    present(text, hasErrors(messages) ? Tone::Bad : Tone::Plain, messages);
}

void VerdictView::outdate() {
    setHeadline("Your answer has changed since it was tested. F4 tests it again.", Tone::Plain);
    m_next->hide();
}

void VerdictView::present(const QString& text, Tone tone, const Messages& messages) {
    setHeadline(text, tone);
    m_messages->displayMessages(messages);
    m_messages->setVisible(!messages.empty());
    m_tryTrial->hide();
    m_next->hide();
    setVisible(!text.isEmpty());
}

void VerdictView::setHeadline(const QString& text, Tone tone) {
    m_headline->setText(text);
    m_headline->setProperty("tone", std::array{"plain", "good", "partial", "bad"}.at(static_cast<std::size_t>(tone)));
    style()->unpolish(m_headline);
    style()->polish(m_headline);
}

void VerdictView::fitMessages() {
    constexpr int mostLines = 9;
    m_messages->setFixedHeight(
        std::min(qCeil(m_messages->document()->size().height()), mostLines * fontMetrics().height()));
}

} // namespace kp
