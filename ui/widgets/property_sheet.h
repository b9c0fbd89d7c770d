#pragma once

#include <QLabel>
#include <QTreeWidget>

#include <functional>

namespace kp {

/// One line of a property sheet.
struct Row {
    enum class Kind {
        Heading,
        Field,   ///< Typed; `choices` are suggestions.
        Choice,  ///< One of `choices`.
        Toggles, ///< Any of `choices`; `set` gets the one that was clicked.
        Summary, ///< Opens to show its children.
        Link,    ///< A click calls `set`.
    };

    Kind kind = Kind::Field;
    QString label;
    QString value;
    std::function<void(const std::string&)> set; ///< May throw a Failure, which the sheet shows.
    QString placeholder;
    QString tip;
    bool guessed = false;
    QStringList choices;
    std::vector<Row> children;
};

using Rows = std::vector<Row>;

/// Labels and values. New rows replace the old in place, so what is open, chosen or being typed stays so.
class PropertySheet : public QWidget {
public:
    explicit PropertySheet(const QString& name);

    void setRows(const Rows& rows);
    /// Opens the editor of the last row with this label.
    void editRow(const QString& label);

    /// Runs `work`, and shows its failure below the rows.
    void attempt(const std::function<void()>& work);

private:
    class Delegate;

    void synchronise(QTreeWidgetItem* parent, const Rows& rows);
    void activate(QTreeWidgetItem* item, bool onArrow);
    void offerChoices(QTreeWidgetItem* item, const Row& row);
    void apply(const Row& row, const QString& text);
    bool eventFilter(QObject* watched, QEvent* event) override;

    QTreeWidget* m_tree = new QTreeWidget;
    QLabel* m_error;
};

} // namespace kp
