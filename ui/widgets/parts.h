#pragma once

#include <QBoxLayout>
#include <QLabel>
#include <QToolButton>

#include <functional>

// Small widgets that several panes use.

namespace kp {

/// Plain text that gives way when there is no room. `role` is "hint" or "error", for the style sheet.
QLabel* makeLabel(const char* role, const QString& name = {});
/// Says that a source has given up its buffers. It starts hidden.
QLabel* makeGivenUpNote(const QString& name);
QToolButton* makeButton(const QString& name, const QString& iconName, const QString& tip,
                        const std::function<void()>& onClick);

/// Widgets from left to right; a null one is a stretch.
QHBoxLayout* makeRow(std::initializer_list<QWidget*> widgets);
/// Gives `parent` a layout without margins.
QVBoxLayout* makeColumn(QWidget* parent);

/// Fades a widget whose contents no longer belong to the text.
void setDimmed(QWidget* widget, bool isDimmed);

/// Makes a cell or a row that is being typed in count, as leaving it would.
void commitTyping();

/// Runs `work`. Its failure is shown in `label`, which is otherwise hidden.
bool showingFailureIn(QLabel* label, const std::function<void()>& work);

} // namespace kp
