#include "document/qt_text.h"
#include "ui/editor/code_editor.h"
#include "ui/editor/opencl_lexer.h"
#include "ui/theme/theme.h"

#include <QApplication>

namespace kp {
namespace {

constexpr int trafficMargin = 1;
constexpr int errorIndicator = 8;
constexpr int warningIndicator = 9;
/// Above the lexer's own styles and their inactive twins.
constexpr int errorStyle = 250;
constexpr int warningStyle = 251;
constexpr int trafficStyle = 252;

QColor blended(const QColor& colour, const QColor& base, float share) {
    const auto mix = [share](float a, float b) { return a * share + b * (1 - share); };
    return QColor::fromRgbF(mix(colour.redF(), base.redF()), mix(colour.greenF(), base.greenF()),
                            mix(colour.blueF(), base.blueF()));
}

QString wrapped(const QStringList& paragraphs, const QFontMetrics& metrics, int width) {
    QStringList lines;
    for (const QString& paragraph : paragraphs) {
        lines << QString();
        for (const QString& word : paragraph.split(' ')) {
            if (!lines.last().isEmpty() && metrics.horizontalAdvance(lines.last() + word) > width)
                lines << QString();
            lines.last() += word + ' ';
        }
    }
    return lines.join('\n');
}

std::string shortCount(std::uint64_t count) {
    const auto value = static_cast<double>(count);
    return count < 10000     ? std::to_string(count)
           : count < 1000000 ? humanNumber(value / 1e3) + "k"
                             : humanNumber(value / 1e6) + "M";
}

/// " global 1024 read, 16 written"
std::string trafficText(const char* memory, std::uint64_t loads, std::uint64_t stores) {
    Strings parts;
    if (loads > 0)
        parts.push_back(shortCount(loads) + " read");
    if (stores > 0)
        parts.push_back(shortCount(stores) + " written");
    return parts.empty() ? "" : fmt::format("  {} {}", memory, join(parts, ", "));
}

} // namespace

void CodeEditor::styleMarks() {
    const Theme& colours = theme();
    setAnnotationDisplay(AnnotationIndented);
    setMarginType(trafficMargin, TextMarginRightJustified);
    setMarginSensitivity(trafficMargin, false);
    for (const auto& [indicator, style, colour] : {std::tuple(errorIndicator, errorStyle, colours.error),
                                                   std::tuple(warningIndicator, warningStyle, colours.warning)}) {
        indicatorDefine(SquigglePixmapIndicator, indicator);
        setIndicatorForegroundColor(colour, indicator);
        m_lexer->setFont(QApplication::font(), style);
        SendScintilla(SCI_STYLESETFORE, style, colour);
        SendScintilla(SCI_STYLESETBACK, style, blended(colour, colours.base, 0.08F));
    }
    m_lexer->setFont(QApplication::font(), trafficStyle);
    SendScintilla(SCI_STYLESETFORE, trafficStyle, colours.dim);
    SendScintilla(SCI_STYLESETBACK, trafficStyle, colours.base);
}

bool CodeEditor::holds(const Location& where) const {
    return where.line > 0 && (where.file == m_document.path || resolvedPath(where.file) == m_document.path);
}

void CodeEditor::underline(const Message& message) {
    const int line = std::clamp(message.where.line, 1, lines()) - 1;
    long start = SendScintilla(SCI_GETLINEINDENTPOSITION, line);
    long end = SendScintilla(SCI_GETLINEENDPOSITION, line);
    if (message.start < message.end) {
        start = positionOf(message.start);
        end = positionOf(message.end);
    } else if (message.where.column > 0) {
        start = positionOf(message.where);
        end = std::min(end, std::max(start + 1, SendScintilla(SCI_WORDENDPOSITION, start, 1)));
    }
    start = std::max(0L, std::min(start, end - 1));
    SendScintilla(SCI_SETINDICATORCURRENT, message.severity == Severity::Error ? errorIndicator : warningIndicator);
    SendScintilla(SCI_INDICATORFILLRANGE, start, end - start);
}

void CodeEditor::markMessages(const Messages& messages) {
    if (std::exchange(m_hasMarks, false)) { // Clearing lays the whole text out again, which a long file would feel.
        clearAnnotations();
        for (const int indicator : {errorIndicator, warningIndicator}) {
            SendScintilla(SCI_SETINDICATORCURRENT, indicator);
            SendScintilla(SCI_INDICATORCLEARRANGE, 0, length());
        }
    }
    std::map<int, std::pair<QStringList, bool>> notes;
    for (const Message& message : messages) {
        if (message.severity != Severity::Note && holds(message.related))
            underline({message.severity, "", message.related});
        if (message.severity == Severity::Note || !holds(message.where))
            continue;
        underline(message);
        const bool canFix = std::ranges::any_of(message.fixes, &Fix::as<Fix::EditText>);
        if (auto& [texts, hasError] = notes[std::clamp(message.where.line, 1, lines()) - 1]; texts.size() < 3) {
            texts << qs(message.text).left(500) + (canFix ? "   (Alt+Enter fixes it)" : "");
            hasError |= message.severity == Severity::Error;
        }
    }
    m_hasMarks = !messages.empty();
    for (const auto& [line, note] : notes) {
        const int room =
            viewport()->width() - rectOf(SendScintilla(SCI_GETLINEINDENTPOSITION, line), viewport()).left() - 30;
        annotate(line, wrapped(note.first, fontMetrics(), std::max(room, 200)),
                 note.second ? errorStyle : warningStyle);
    }
}

void CodeEditor::markTraffic(const std::vector<LineTraffic>& traffic) {
    if (!m_traffic.empty())
        clearMarginText();
    m_traffic.clear();
    long width = 0;
    for (const LineTraffic& line : traffic) {
        if (!holds(line.where))
            continue;
        const std::string text = trafficText("global", line.globalLoads, line.globalStores) +
                                 trafficText("local", line.localLoads, line.localStores) + " ";
        setMarginText(line.where.line - 1, qs(text), trafficStyle);
        width = std::max(width, SendScintilla(SCI_TEXTWIDTH, trafficStyle, text.c_str()) + 6);
        m_traffic[line.where.line] = line;
    }
    setMarginWidth(trafficMargin, static_cast<int>(width));
}

QString CodeEditor::marginTipAt(const QPoint& point) const {
    const auto found = m_traffic.find(locationOf(SendScintilla(SCI_POSITIONFROMPOINT, point.x(), point.y())).line);
    if (found == m_traffic.end() || point.x() > marginWidth(0) + marginWidth(trafficMargin))
        return {};
    const LineTraffic& line = found->second;
    return qs(fmt::format("Global memory: {}, {}\nLocal memory: {}, {}", counted(line.globalLoads, "load"),
                          counted(line.globalStores, "store"), counted(line.localLoads, "load"),
                          counted(line.localStores, "store")));
}

} // namespace kp
