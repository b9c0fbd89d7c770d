#include "ui/lessons/lesson_text.h"

#include "document/qt_text.h"
#include "ui/theme/theme.h"

#include <QScrollBar>
#include <QTextBlock>

namespace kp {
namespace {

constexpr qreal codeScale = 0.92;

void styleParagraph(const QTextBlock& block, int line) {
    const auto isCode = [](const QTextBlock& other) {
        return other.isValid() && other.blockFormat().hasProperty(QTextFormat::BlockCodeFence);
    };
    QTextBlockFormat format = block.blockFormat();
    if (isCode(block)) {
        format.setBackground(theme().window);
        format.setTextIndent(line / 2.0);
        format.setTopMargin(0);
        format.setBottomMargin(isCode(block.next()) ? 0 : line * 0.6);
    } else {
        format.setTopMargin(format.headingLevel() > 1 ? line : 0);
        format.setBottomMargin(line * 0.6);
        format.setLineHeight(112, QTextBlockFormat::ProportionalHeight);
    }
    QTextCursor(block).setBlockFormat(format);

    // Changing a fragment may join it to the next, so they are listed first.
    for (const QTextLayout::FormatRange& range : block.textFormats()) {
        QTextCharFormat letters = range.format;
        if (format.headingLevel() > 0) {
            letters.setProperty(QTextFormat::FontSizeAdjustment, format.headingLevel() == 1 ? 1 : 0);
            if (format.headingLevel() > 1)
                letters.setForeground(theme().accent);
        } else if (isCode(block) || letters.hasProperty(QTextFormat::FontFamilies)) {
            letters.setFont(codeFont());
            letters.setFontPointSize(codeFont().pointSizeF() * codeScale);
            letters.setForeground(isCode(block) ? theme().text : theme().type);
        }
        QTextCursor cursor(block);
        cursor.setPosition(block.position() + range.start);
        cursor.setPosition(block.position() + range.start + range.length, QTextCursor::KeepAnchor);
        cursor.setCharFormat(letters);
    }
}

} // namespace

LessonText::LessonText() {
    setObjectName("lessonText");
    setOpenLinks(false);
    setUndoRedoEnabled(false);
    document()->setDocumentMargin(12);
}

void LessonText::display(const Lesson& lesson, int hintsShown) {
    displayHints(lesson, hintsShown);
    moveCursor(QTextCursor::Start);
    verticalScrollBar()->setValue(0);
}

void LessonText::displayHints(const Lesson& lesson, int hintsShown) {
    m_folder = lesson.folder;
    m_markdown = qs(lesson.text);
    for (int index = 0; index < hintsShown; ++index)
        m_markdown += qs(fmt::format("\n\n## Hint {}\n\n{}", index + 1, lesson.hints.at(index)));
    rebuild();
    moveCursor(QTextCursor::End);
    verticalScrollBar()->setValue(verticalScrollBar()->maximum());
}

void LessonText::rebuild() {
    document()->setMarkdown(m_markdown, {QTextDocument::MarkdownDialectGitHub, QTextDocument::MarkdownNoHTML});
    for (QTextBlock block = document()->begin(); block.isValid(); block = block.next())
        styleParagraph(block, fontMetrics().height());
}

void LessonText::changeEvent(QEvent* event) {
    QTextBrowser::changeEvent(event);
    if (changesTheme(*event))
        rebuild();
}

QVariant LessonText::loadResource(int type, const QUrl& name) {
    const Path picture = m_folder / name.path().toStdString();
    return type == QTextDocument::ImageResource && isFile(picture) ? QImage(qs(picture.string())) : QImage();
}

} // namespace kp
