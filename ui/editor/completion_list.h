#pragma once

#include "protocol/analysis.h"

#include <QLabel>
#include <QTreeWidget>

namespace kp {

/// The names on offer, laid over the editor, which keeps the focus.
class CompletionList : public QFrame {
    Q_OBJECT

public:
    explicit CompletionList(QWidget* parent);

    /// Below `word`, a rectangle in the parent, or above it if there is no room.
    void offer(const std::vector<Completion>& completions, const QRect& word);
    /// Hides the names that do not begin so, and itself if nothing is left to add.
    void narrow(const QString& typed);
    /// Whether the key was meant for the list.
    bool handle(const QKeyEvent& key);

signals:
    void chosen(const QString& name);

private:
    QTreeWidget* m_names = new QTreeWidget;
    QLabel* m_description;
    QString m_typed;
};

} // namespace kp
