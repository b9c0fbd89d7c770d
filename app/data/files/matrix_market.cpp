#include "data/files/matrix_market.h"

#include "base/lists.h"
#include "data/files/file_elements.h"
#include "data/files/tables/table_dialect.h"
#include "data/number_text.h"

#include <array>

namespace kp {
namespace {

class MatrixReader {
public:
    MatrixReader(std::string_view text, const Path& path, const Layout& layout)
        : m_table{withoutByteOrderMark(text), path}, m_rest(m_table.text), m_layout(layout) {
        requireText(text, path);
    }

    SharedElements read() {
        readBanner();
        const RowCells& sizes = nextCells();
        if (sizes.size() != 2 || parseCount(sizes[0]).value_or(0) == 0 || parseCount(sizes[1]).value_or(0) == 0)
            m_table.refuseAt(m_line, "The numbers of rows and columns should stand here.");
        const std::uint64_t rows = parseCount(sizes[0]).value_or(0);
        m_columns = parseCount(sizes[1]).value_or(0);
        if (m_isMirrored && rows != m_columns)
            m_table.refuseAt(m_line, "A symmetric matrix must be square.");
        // A number takes two bytes, and stands for two entries at most.
        if (product({rows, m_columns, m_parts}) > m_table.text.size())
            refuse("It is cut short: it promises {} × {} entries.", rows, m_columns);

        const Sizes shape = shapeOfElements({m_parts, m_columns, rows}, m_layout);
        m_bytes.resize(product({product(shape), m_layout.size()}));
        for (std::uint64_t column = 0; column < m_columns; ++column)
            for (std::uint64_t row = m_isMirrored ? column + m_negatesMirror[0] : 0; row < rows; ++row)
                readEntry(row, column);
        if (!nextCells().empty())
            m_table.refuseAt(m_line, fmt::format("This is beyond the {} × {} entries.", rows, m_columns));
        return std::make_shared<StoredElements>(m_layout, shape, std::move(m_bytes));
    }

private:
    void readBanner() {
        const Strings words = splitWords(lowerCase(takeLine(m_rest)));
        if (contains(words, "coordinate"))
            refuse(
                "This is a sparse MatrixMarket matrix, and only dense ones are read. Save each array that the kernel "
                "takes as .npy; scipy.io.mmread() reads this file.");
        if (words.size() != 5 || !words[0].ends_with("%matrixmarket") || words[2] != "array" ||
            !contains(std::array{"general", "symmetric", "skew-symmetric", "hermitian"}, words[4]))
            refuse("It does not begin as a MatrixMarket file does: '%%MatrixMarket matrix array real general'.");
        m_parts = words[3] == "complex" ? 2 : 1;
        m_isMirrored = words[4] != "general";
        m_negatesMirror = {words[4] == "skew-symmetric", words[4] == "skew-symmetric" || words[4] == "hermitian"};
    }

    /// None at the end.
    const RowCells& nextCells() {
        for (m_cells.clear(); m_cells.empty() && !m_rest.empty();)
            if (m_line = trimmed(takeLine(m_rest)); !m_line.starts_with('%'))
                m_dialect.split(m_line, m_cells);
        return m_cells;
    }

    void readEntry(std::uint64_t row, std::uint64_t column) {
        if (nextCells().empty())
            refuse("It is cut short: row {} of column {} is missing.", row + 1, column + 1);
        m_table.at(m_line, [&] {
            if (m_cells.size() != m_parts)
                refuse("An entry is {} on a line of its own.", counted(m_parts, "number"));
            for (std::size_t part = 0; part < m_parts; ++part) {
                store(m_cells[part], (row * m_columns + column) * m_parts + part);
                if (m_isMirrored && row != column)
                    store(m_negatesMirror[part] ? negated(m_cells[part]) : std::string(m_cells[part]),
                          (column * m_columns + row) * m_parts + part);
            }
        });
    }

    static std::string negated(std::string_view number) {
        const std::string digits(number.substr(number.starts_with('-') || number.starts_with('+')));
        return number.starts_with('-') ? digits : "-" + digits;
    }

    void store(std::string_view cell, std::uint64_t index) {
        const std::size_t lanes = m_layout.fields().size();
        const Field& field = m_layout.fields()[index % lanes];
        m_dialect.store(cell, field, &m_bytes[index / lanes * m_layout.size() + field.offset]);
    }

    TableText m_table;
    std::string_view m_rest;
    const Layout& m_layout;
    Dialect m_dialect{' '};
    std::string_view m_line;
    RowCells m_cells;
    std::uint64_t m_columns = 0;
    std::size_t m_parts = 1;
    bool m_isMirrored = false;
    std::array<bool, 2> m_negatesMirror{}; ///< For the real and the imaginary part.
    Bytes m_bytes;
};

} // namespace

DataFile readMatrixMarket(std::string_view text, const Path& path, const Layout& layout) {
    return {MatrixReader(text, path, layout).read()};
}

void requireMatrixShape(const Layout& layout, const Sizes& shape) {
    if (shape.size() > 2)
        refuse("A matrix has two dimensions, and this buffer is {}. Save it as .npy.", describe(layout.type(), shape));
}

void writeMatrixMarket(OutputFile& file, const Elements& elements) {
    const Layout& layout = elements.layout();
    const std::uint64_t rows = elements.shape().back();
    const std::uint64_t perRow = elements.count() / rows;
    const bool isReal = std::ranges::any_of(layout.fields(), isFloating, &Field::scalar);
    std::string text = fmt::format("%%MatrixMarket matrix array {} general\n{} {}\n", isReal ? "real" : "integer", rows,
                                   perRow * layout.fields().size());
    const Bytes bytes = elements.read({0, elements.count()});
    for (std::uint64_t x = 0; x < perRow; ++x)
        for (const Field& field : layout.fields())
            for (std::uint64_t y = 0; y < rows; ++y) {
                text += decimalText(field.scalar, &bytes[(y * perRow + x) * layout.size() + field.offset]) + '\n';
                if (text.size() > (1 << 20))
                    file.write(std::exchange(text, {}));
            }
    file.write(text);
}

} // namespace kp
