#include "ui/window/open_tabs.h"

#include "document/qt_text.h"
#include "ui/examples/example_list.h"

#include <QSettings>

namespace kp {
namespace {

constexpr const char* openTabsKey = "openTabs";

QVariantMap entryOf(CodeEditor& editor, const EditorTabs& tabs) {
    const Document& document = editor.document();
    // A setup may name a source of another name, so it is the setup that is opened again.
    const bool hasSetupFile = document.setup && !document.setup->file().version.empty();
    const Path file = hasSetupFile ? document.setup->path() : document.path;
    return {{document.isOnDisk ? "file" : "example",
             QByteArray::fromStdString(document.isOnDisk ? file.string() : document.example)},
            {"text", QByteArray::fromStdString(document.path.string())},
            {"isHeader", !document.setup},
            {"caret", static_cast<qlonglong>(editor.SendScintilla(QsciScintilla::SCI_GETCURRENTPOS))},
            {"topLine", editor.firstVisibleLine()},
            {"isSource", &editor == tabs.source()},
            {"isCurrent", &editor == tabs.current()}};
}

OpenedFile fileOf(const QVariantMap& entry) {
    if (entry.contains("example"))
        return ExampleList::open(entry["example"].toString());
    const Path file = entry["file"].toByteArray().toStdString();
    if (entry["isHeader"].toBool())
        return openAsText(file);
    return openFile(isFile(file) ? file : Path(entry["text"].toByteArray().toStdString()));
}

} // namespace

void saveOpenTabs(const EditorTabs& tabs) {
    QVariantList entries;
    for (CodeEditor* editor : tabs.editors())
        if (editor->document().isOnDisk || !editor->document().example.empty())
            entries << entryOf(*editor, tabs);
    QSettings().setValue(openTabsKey, QVariantMap{{"format", 1}, {"tabs", entries}});
}

bool reopenTabs(EditorTabs& tabs) {
    const QVariant saved = QSettings().value(openTabsKey);
    CodeEditor* source = nullptr;
    CodeEditor* current = nullptr;
    for (const QVariant& each : saved.toMap()["tabs"].toList()) {
        const QVariantMap entry = each.toMap();
        CodeEditor* editor = nullptr;
        try {
            editor = tabs.append(fileOf(entry));
        } catch (const Failure&) {
            continue; // It has been moved or deleted since, and there is nothing of it to lose.
        }
        editor->SendScintilla(QsciScintilla::SCI_SETEMPTYSELECTION,
                              editor->positionOf(editor->locationOf(entry["caret"].toLongLong())));
        editor->setFirstVisibleLine(entry["topLine"].toInt());
        source = entry["isSource"].toBool() ? editor : source;
        current = entry["isCurrent"].toBool() ? editor : current;
    }
    for (CodeEditor* editor : {source, current})
        if (editor)
            tabs.bringForward(editor);
    return saved.isValid();
}

} // namespace kp
