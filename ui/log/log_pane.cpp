#include "ui/log/log_pane.h"

#include "document/qt_text.h"
#include "ui/theme/theme.h"

#include <QScrollBar>

namespace kp {
namespace {

QTextCharFormat inColour(const QColor& colour, QFont::Weight weight = QFont::Normal) {
    QTextCharFormat format;
    format.setForeground(colour);
    format.setFontWeight(weight);
    return format;
}

void startParagraph(QTextCursor& cursor, int spaceAbove) {
    QTextBlockFormat format;
    format.setTopMargin(spaceAbove);
    if (!cursor.atStart())
        cursor.insertBlock(format, {});
}

} // namespace

QColor colourOf(Severity severity) {
    return severity == Severity::Error ? theme().error : severity == Severity::Warning ? theme().warning : theme().dim;
}

LogPane::LogPane(const QString& name) {
    setObjectName(name);
    setOpenLinks(false);
    setUndoRedoEnabled(false);
    document()->setDocumentMargin(9);
    connect(this, &QTextBrowser::anchorClicked, this, [this](const QUrl& url) {
        const std::function<void()> action = m_links.at(url.fragment().toUInt()); // A copy: it may rebuild the log.
        action();
    });
}

void LogPane::display(const Outcome& outcome, std::function<bool(const Location&)> canOpen) {

    m_messages = outcome.messages;
    std::stable_partition(m_messages.begin(), m_messages.end(), [](const Message& message) {
        return message.severity != Severity::Note || message.where.line > 0;
    });
    m_build = outcome.build;
    m_canOpen = std::move(canOpen);
    m_summary = outcome.stopped                               ? "Stopped."
                : outcome.run || outcome.status != Status::Ok ? qs(outcome.summary())
                                                              : "Ready. Ctrl+Enter runs it.";
    rebuild();
}

void LogPane::displayMessages(const Messages& messages, const QString& hint) {
    m_messages = messages;
    m_canOpen = [](const Location&) { return true; };
    m_build.reset();
    m_summary = hint;
    rebuild();
}

void LogPane::rebuild() {
    clear();
    m_links.clear();
    QTextCursor cursor(document());
    cursor.beginEditBlock();
    for (const Message& message : m_messages)
        addMessage(cursor, message);
    if (m_build) {
        startParagraph(cursor, 8);
        cursor.insertText(
            qs(fmt::format("{} {}{}.", m_build->succeeded ? "Built in" : "The build failed after",
                           humanTime(m_build->milliseconds), m_build->reused && m_build->succeeded ? ", earlier" : "")),
            inColour(theme().dim));
    }
    if (!m_summary.isEmpty()) {
        startParagraph(cursor, 2);
        cursor.insertText(capitalised(m_summary), inColour(theme().dim));
    }
    if (m_build && !m_build->log.empty())
        addDriverText(cursor);
    cursor.endEditBlock();
    moveCursor(QTextCursor::Start);
}

void LogPane::addMessage(QTextCursor& cursor, const Message& message) {
    startParagraph(cursor, 8);
    const QString label = qs(nameOf(message.severity));
    cursor.insertText(capitalised(label) + "  ", inColour(colourOf(message.severity), QFont::DemiBold));
    // A source can make a message of any length, and laying it out would hold up the window.
    constexpr std::size_t limit = 4000;
    const QString text = qs(message.text.substr(0, limit)) + (message.text.size() > limit ? "…" : "");
    const Location where = message.where;
    if (where.line > 0 && m_canOpen(where)) {
        const auto go = [this, where] { emit placeChosen(where); };
        addLink(cursor, qs(fmt::format("{}:{}", Path(where.file).filename().string(), where.line)),
                inColour(theme().accent), go);
        addLink(cursor, "  " + text, inColour(theme().text), go);
    } else {
        cursor.insertText(text, inColour(theme().text));
    }
    if (const Location other = message.related; other.line > 0) {
        startParagraph(cursor, 3);
        addLink(cursor, qs(fmt::format("→ The other place, {}:{}", Path(other.file).filename().string(), other.line)),
                inColour(theme().accent), [this, other] { emit placeChosen(other); });
    }
    for (const Fix& fix : message.fixes) {
        startParagraph(cursor, 3);
        addLink(cursor, "→ " + qs(fix.label), inColour(theme().accent, QFont::DemiBold),
                [this, fix] { emit fixChosen(fix); });
    }
}

void LogPane::addDriverText(QTextCursor& cursor) {
    constexpr std::size_t limit = 1 << 16;
    startParagraph(cursor, 10);
    cursor.insertText("The driver's log", inColour(theme().dim, QFont::DemiBold));
    QTextCharFormat format = inColour(theme().dim);
    format.setFontFamilies(codeFont().families());
    for (std::string_view rest = std::string_view(m_build->log).substr(0, limit); !rest.empty();) {
        const std::string_view line = takeLine(rest);
        const auto message = std::ranges::find_if(m_build->diagnostics, [&](const Message& candidate) {
            return candidate.where.line > 0 && line.ends_with(candidate.text) &&
                   containsText(line, fmt::format(":{}:", candidate.where.line));
        });
        startParagraph(cursor, 1);
        if (message == m_build->diagnostics.end())
            cursor.insertText(qs(line), format);
        else
            addLink(cursor, qs(line), format, [this, where = message->where] { emit placeChosen(where); });
    }
    if (m_build->log.size() > limit)
        cursor.insertText(qs("\n… cut after " + humanBytes(limit)), format);
}

void LogPane::addLink(QTextCursor& cursor, const QString& text, QTextCharFormat format, std::function<void()> action) {
    format.setAnchor(true);
    format.setAnchorHref(QString("#%1").arg(m_links.size()));
    m_links.push_back(std::move(action));
    cursor.insertText(text, format);
}

void LogPane::changeEvent(QEvent* event) {
    QTextBrowser::changeEvent(event);
    if (changesTheme(*event))
        rebuild();
}

} // namespace kp
