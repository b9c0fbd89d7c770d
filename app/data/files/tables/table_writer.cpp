#include "base/lists.h"
#include "base/parallel.h"
#include "data/files/table_file.h"
#include "data/files/tables/table_cells.h"
#include "data/number_text.h"

namespace kp {
namespace {

bool firstRowLooksLikeHeading(const Elements& elements, std::uint64_t perRow) {
    if (elements.count() == perRow)
        return false;
    const Layout& layout = elements.layout();
    const Bytes bytes = elements.read({0, 2 * perRow});
    std::vector<Strings> rows(2);
    for (std::uint64_t k = 0; k < 2 * perRow; ++k)
        for (const Field& field : layout.fields())
            rows[k / perRow].push_back(decimalText(field.scalar, &bytes[k * layout.size() + field.offset]));
    return mayBeNumberedHeading(mapped(rows, [](const Strings& row) { return RowCells(row.begin(), row.end()); }));
}

} // namespace

void writeTable(OutputFile& file, const Elements& elements, char separator) {
    const Layout& layout = elements.layout();
    const std::uint64_t perRow = elements.shape().size() > 1 ? elements.shape()[0] : 1;
    const bool hasHeading = perRow == 1 && layout.fields().size() > 1;
    // A plus sign or a point keeps a first row of 0, 1, 2 from being taken for a heading.
    const bool marksFirst = !hasHeading && firstRowLooksLikeHeading(elements, perRow);
    if (marksFirst && !isFloating(layout.fields()[0].scalar))
        file.write("+");
    if (hasHeading)
        file.write(join(namesOf(layout.fields()), std::string(1, separator)) + "\n");
    for (const Range& range : elements.pieces()) {
        const Piece piece(elements, range);
        const std::vector<Range> parts = cut({0, range.count}, 4096);
        Strings texts(parts.size());
        parallelFor(parts.size(), [&](std::uint64_t index) {
            std::string& text = texts[index];
            for (std::uint64_t k = parts[index].first; k < parts[index].end(); ++k) {
                for (const Field& field : layout.fields()) {
                    const std::string number =
                        decimalText(field.scalar, piece.data() + k * layout.size() + field.offset);
                    // Two whole numbers and a comma would read back as one number with a decimal comma.
                    const bool needsPoint = (perRow == 2 || (marksFirst && range.first + k == 0)) &&
                                            isFloating(field.scalar) &&
                                            number.find_first_not_of("-0123456789") == std::string::npos;
                    text.append(number).append(needsPoint ? ".0" : "").push_back(separator);
                }
                if ((range.first + k + 1) % perRow == 0)
                    text.back() = '\n';
            }
        });
        file.write(join(texts, ""));
    }
}

} // namespace kp
