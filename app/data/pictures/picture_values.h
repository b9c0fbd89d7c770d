#pragma once

#include "data/pictures/picture_view.h"

// What the makers of pictures share: elements as plain doubles, a cache's worth at a time.

namespace kp {

/// What a picture shows: some elements, or what is left of them when others of the same type are taken away.
struct Depicted {
    const Elements& elements;
    const Elements* minus = nullptr;
};

/// Some of the depicted elements, in memory.
class Batch {
public:
    Batch(const Depicted& depicted, Range range);

    const std::byte* bytesOf(std::uint64_t element) const;
    /// One field of the elements in `range`, which lies within the batch.
    void read(const Field& field, Range range, double* to) const;
    /// As read(); of several fields, it gives the length of the vector that they make.
    void readLengths(const std::vector<Field>& fields, Range range, double* to) const;

private:
    std::uint64_t m_first;
    std::size_t m_size;
    Piece m_piece;
    std::optional<Piece> m_minus;
};

/// How many values are worked on at once.
inline constexpr std::uint64_t stretchLength = 2048;

/// Gives `visit` each row of `cells` from the top, in stretches from the left, as a range of elements.
using StretchVisitor = std::function<void(const Batch&, Range elements, std::uint64_t column, std::uint64_t row)>;
void forEachStretch(const Depicted& depicted, const Cells& cells, const StretchVisitor& visit);

/// Cuts `cells` into parts that are worth a core's while.
std::vector<Cells> sharesOf(const Cells& cells);

Stroke strokeOf(std::span<const double> values);
/// Adds values that follow those of `stroke`.
void extend(Stroke& stroke, const Stroke& next);
/// Of one field, or of the length of several.
Stroke strokeOf(const Depicted& depicted, const Cells& cells, const std::vector<Field>& fields);

/// The view's scale number `index`. `find` gives the values' extent, and is called only if that is needed.
Interval scaleOf(const PictureView& view, std::size_t index, const std::function<Interval()>& find);

/// The cells under the pixels in `pixels`, where `cells` are spread over `count` pixels.
Range cellsUnder(Range pixels, std::uint64_t count, Range cells);

} // namespace kp
