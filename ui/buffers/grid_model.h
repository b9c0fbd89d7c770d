#pragma once

#include "data/elements.h"

#include <QColor>
#include <QObject>

namespace kp {

struct CellPosition {
    std::uint64_t row = 0;
    std::uint64_t column = 0;

    bool operator==(const CellPosition&) const = default;
};

struct CellArea {
    Range rows;
    Range columns;

    bool contains(const CellPosition& cell) const {
        return cell.row - rows.first < rows.count && cell.column - columns.first < columns.count;
    }
    bool operator==(const CellArea&) const = default;
};

/// Neighbouring columns under one heading.
struct Band {
    QString title;
    QString note;     ///< After the title, fainter.
    QString subtitle; ///< Below the title, if the columns have no titles of their own.
    QString tip;
    Range columns;
    std::uint64_t rows = 0;
    Range groupSize{0, 0}; ///< If not zero, blocks of this many rows and columns are outlined.
};

struct GridCell {
    enum class Tone { Plain, Changed, Mismatch, Lit };

    QString text;
    Tone tone = Tone::Plain;
    bool dimmed = false;
};

/// What a GridView shows. Positions are 64 bits wide and nothing is kept for each row, where Qt's own table fails near
/// 70 million rows.
class GridModel : public QObject {
    Q_OBJECT

public:
    const std::vector<Band>& bands() const { return m_bands; }
    std::uint64_t rowCount() const;
    std::uint64_t columnCount() const { return m_bands.empty() ? 0 : m_bands.back().columns.end(); }
    std::size_t bandOf(std::uint64_t column) const;

    virtual QString rowTitle(std::uint64_t row) const { return QString::number(row); }
    virtual QString columnTitle(std::uint64_t column) const = 0;
    virtual GridCell cell(const CellPosition& position) const = 0;
    virtual QString tip(const CellPosition&) const { return {}; }
    virtual bool isEditable(const CellPosition&) const { return false; }
    /// Called before each painting, so that the cells can be fetched.
    virtual void willShow(const CellArea&) {}

signals:
    void changed();
    void reshaped();

protected:
    void setBands(std::vector<Band> bands);

private:
    std::vector<Band> m_bands;
};

} // namespace kp
