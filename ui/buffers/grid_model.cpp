#include "ui/buffers/grid_model.h"

namespace kp {

std::uint64_t GridModel::rowCount() const {
    return m_bands.empty() ? 0 : std::ranges::max(m_bands, {}, &Band::rows).rows;
}

std::size_t GridModel::bandOf(std::uint64_t column) const {
    return std::ranges::upper_bound(m_bands, column, {}, [](const Band& band) { return band.columns.first; }) -
           m_bands.begin() - 1;
}

void GridModel::setBands(std::vector<Band> bands) {
    const bool sameShape = std::ranges::equal(bands, m_bands, [](const Band& a, const Band& b) {
        return a.title == b.title && a.note == b.note && a.subtitle.size() <= b.subtitle.size() &&
               a.columns == b.columns && a.rows == b.rows;
    });
    m_bands = std::move(bands);
    sameShape ? emit changed() : emit reshaped();
}

} // namespace kp
