#pragma once

#include "document/files/file_watch.h"
#include "ui/editor/code_editor.h"
#include "ui/editor/notice_bar.h"

namespace kp {

class EditorTabs;

/// Keeps the open files in step with what other programs do to them. It reloads what has no unsaved changes, and asks
/// about the rest.
class DiskFollower : public QObject {
    Q_OBJECT

public:
    explicit DiskFollower(EditorTabs& tabs);

    QWidget* bar() const { return m_bar; }
    /// Compares all open files with the disk now.
    void refresh();
    /// False, with the question on show, if saving would overwrite another program's changes.
    bool maySave(CodeEditor* editor);
    /// The open files, and the sources' headers and data files.
    void watch();

signals:
    void refreshed();

private:
    /// A text or a setup, which are followed alike.
    struct Part {
        CodeEditor* editor;
        Path path;
        KnownFile* known;
        bool isSetup;

        bool hasEdits() const;
        void reload(const DiskFile& disk) const;
    };

    std::vector<Part> parts() const;
    /// Returns whether `saving` may be saved.
    bool follow(const CodeEditor* saving);
    void ask(const Part& part, const DiskFile& disk, bool stopsSaving);

    EditorTabs& m_tabs;
    NoticeBar* m_bar = new NoticeBar("fileChanged", &Theme::lit);
    FileWatch m_watch;
};

} // namespace kp
