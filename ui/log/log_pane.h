#pragma once

#include "jobs/run/outcome.h"

#include <QTextBrowser>

namespace kp {

/// What a build and a run said: our messages with their fixes, then the driver's own text. Nothing in it is markup.
class LogPane : public QTextBrowser {
    Q_OBJECT

public:
    explicit LogPane(const QString& name);

    /// `canOpen` says whether a place can be gone to.
    void display(const Outcome& outcome, std::function<bool(const Location&)> canOpen);
    /// `hint` follows the messages.
    void displayMessages(const Messages& messages, const QString& hint = {});

signals:
    void placeChosen(const kp::Location& where);
    void fixChosen(const kp::Fix& fix);

private:
    void rebuild();
    void addMessage(QTextCursor& cursor, const Message& message);
    void addDriverText(QTextCursor& cursor);
    void addLink(QTextCursor& cursor, const QString& text, QTextCharFormat format, std::function<void()> action);
    void changeEvent(QEvent* event) override;

    Messages m_messages;
    std::optional<BuildResult> m_build;
    QString m_summary;
    std::function<bool(const Location&)> m_canOpen;
    std::vector<std::function<void()>> m_links;
};

QColor colourOf(Severity severity);

} // namespace kp
