#pragma once

#include "data/pictures/picture_values.h"

namespace kp {

/// Reduces the elements to the view's size at most, on all cores. A value that stands out among those that share a
/// pixel is kept; only colour images are averaged. Refuses a view that does not fit the elements.
Depiction depict(const Depicted& depicted, const PictureView& view);

/// The element that pixel (x, y) of that depiction shows. Of points, it is the nearest, if any is near.
std::optional<std::uint64_t> elementAt(const Depicted& depicted, const PictureView& view, std::uint32_t x,
                                       std::uint32_t y);

/// Whether these fields give only whole numbers; the length of several is not one.
inline bool giveWholeNumbers(const std::vector<Field>& fields) {
    return fields.size() == 1 && !isFloating(fields[0].scalar);
}

// The parts of depict().
Depiction depictLine(const Depicted& depicted, const PictureView& view);
Depiction depictHistogram(const Depicted& depicted, const PictureView& view);
Depiction depictHeat(const Depicted& depicted, const PictureView& view);
Depiction depictColours(const Depicted& depicted, const PictureView& view);
Depiction depictPoints(const Depicted& depicted, const PictureView& view);
std::optional<std::uint64_t> nearestPoint(const Depicted& depicted, const PictureView& view, double x, double y);

template <class Item>
std::span<Item> makeItems(Depiction& depiction) {
    depiction.items.resize(std::size_t{depiction.width} * depiction.height * sizeof(Item));
    return {reinterpret_cast<Item*>(depiction.items.data()), depiction.items.size() / sizeof(Item)};
}

template <class Item>
std::span<const Item> itemsOf(const Depiction& depiction) {
    return {reinterpret_cast<const Item*>(depiction.items.data()), depiction.items.size() / sizeof(Item)};
}

} // namespace kp
