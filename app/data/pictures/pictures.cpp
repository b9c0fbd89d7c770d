#include "data/pictures/pictures.h"

#include <array>
#include <cmath>

namespace kp {
namespace {

void requireFit(const Depicted& depicted, const PictureView& view) {
    constexpr std::uint32_t longestSide = 1 << 14;
    const Elements& elements = depicted.elements;
    const Cells& cells = view.cells;
    const auto end = [](Range range) { return Wide{range.first} + range.count; };
    const bool isPlane = view.kind == PictureKind::Heat || view.kind == PictureKind::Image;
    const bool fits =
        cells.x.count > 0 && cells.y.count > 0 && (isPlane || cells.y == Range{0, 1}) &&
        end(cells.y) <= elements.count() && cells.stride <= elements.count() &&
        (cells.y.count == 1 || end(cells.x) <= cells.stride) &&
        cells.origin + (end(cells.y) - 1) * cells.stride + end(cells.x) <= elements.count() &&
        std::min(view.width, view.height) > 0 && std::max(view.width, view.height) <= longestSide &&
        view.fields.size() >= (view.kind == PictureKind::Points ? 2 : 1) &&
        std::ranges::all_of(view.fields,
                            [&](const Field& field) {
                                return Wide{field.offset} + sizeOf(field.scalar) <= elements.layout().size();
                            }) &&
        (!depicted.minus ||
         (depicted.minus->layout().size() == elements.layout().size() && depicted.minus->count() == elements.count()));
    if (!fits)
        refuse("The picture does not fit the buffer.");
}

using Judge = std::function<void(std::uint64_t element, double value)>;

void forEachValue(const Depicted& depicted, const Cells& cells, const std::vector<Field>& fields, const Judge& judge) {
    std::array<double, stretchLength> values{};
    forEachStretch(depicted, cells, [&](const Batch& batch, Range elements, std::uint64_t, std::uint64_t) {
        batch.readLengths(fields, elements, values.data());
        for (std::uint64_t k = 0; k < elements.count; ++k)
            judge(elements.first + k, values[k]);
    });
}

/// The first NaN, or else the value that is farthest from the mean.
std::uint64_t standoutIn(const Depicted& depicted, const Cells& cells, const std::vector<Field>& fields) {
    double sum = 0;
    forEachValue(depicted, cells, fields,
                 [&](std::uint64_t, double value) { sum += std::isfinite(value) ? value : 0; });
    const double mean = sum / static_cast<double>(cells.x.count * cells.y.count);
    std::uint64_t best = 0;
    double farthest = -1;
    forEachValue(depicted, cells, fields, [&](std::uint64_t element, double value) {
        if (const double distance = std::abs(value - mean); !std::isnan(farthest) && !(distance <= farthest)) {
            farthest = distance;
            best = element;
        }
    });
    return best;
}

} // namespace

Depiction depict(const Depicted& depicted, const PictureView& view) {
    requireFit(depicted, view);
    switch (view.kind) {
    case PictureKind::Line: return depictLine(depicted, view);
    case PictureKind::Histogram: return depictHistogram(depicted, view);
    case PictureKind::Points: return depictPoints(depicted, view);
    case PictureKind::Heat:
    case PictureKind::Image: break;
    }
    return view.kind == PictureKind::Image && view.fields.size() >= 3 ? depictColours(depicted, view)
                                                                      : depictHeat(depicted, view);
}

std::optional<std::uint64_t> elementAt(const Depicted& depicted, const PictureView& view, std::uint32_t x,
                                       std::uint32_t y) {
    requireFit(depicted, view);
    if (view.kind == PictureKind::Points)
        return nearestPoint(depicted, view, x, y);
    const std::uint64_t width = std::min<std::uint64_t>(view.width, view.cells.x.count);
    const std::uint64_t height = std::min<std::uint64_t>(view.height, view.cells.y.count);
    if (view.kind == PictureKind::Histogram || x >= width || y >= height)
        return std::nullopt;
    Cells under = view.cells;
    under.x = cellsUnder({x, 1}, width, under.x);
    under.y = cellsUnder({y, 1}, height, under.y);
    return standoutIn(depicted, under, view.fields);
}

} // namespace kp
