#pragma once

#include "base/text_table.h"

#include <QTableView>

namespace kp {

/// Shows a TextTable, read-only and as plain text.
class TextTableView : public QTableView {
public:
    /// Whether a cell, counted with the headings as row 0, is marked as wrong.
    using Marks = std::function<bool(std::size_t row, std::size_t column)>;

    explicit TextTableView(const QString& name);

    void display(TextTable table, Marks marks = nullptr);

private:
    class Model;

    /// The widest columns give way, so that all are in view if that leaves them readable.
    void fitColumns();
    void resizeEvent(QResizeEvent* event) override;

    Model* m_model;
};

} // namespace kp
