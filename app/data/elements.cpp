#include "data/elements.h"

#include "base/failure.h"
#include "base/parallel.h"
#include "base/text.h"

namespace kp {

Elements::Elements(Layout layout, Sizes shape)
    : m_layout(std::move(layout)), m_shape(std::move(shape)), m_count(product(m_shape)) {}

void Elements::copyInParallel(Range range, std::byte* to) const {
    const std::vector<Range> parts = pieces(range);
    parallelFor(parts.size(),
                [&](std::uint64_t k) { copy(parts[k], to + (parts[k].first - range.first) * m_layout.size()); });
}

Bytes Elements::read(Range range) const {
    if (range.first > m_count || range.count > m_count - range.first)
        refuse("Element {} is past the end of {}.", range.end() - 1, counted(m_count, "element"));
    Bytes bytes(range.count * m_layout.size());
    copyInParallel(range, bytes.data());
    return bytes;
}

Number Elements::at(std::string_view name, const Number& index, const Number& lane) const {
    const std::optional<Wide> element = index.asWhole();
    if (!element)
        refuse("{}({}) needs a whole number as its index; floor() gives one.", name, index.text());
    if (*element < 0 || *element >= m_count)
        refuse("{0}({1}) does not exist: {0} has {2}.", name, index.text(), counted(m_count, "element"));
    const std::vector<Field>& fields = m_layout.fields();
    if (lane.asCount() >= fields.size())
        refuse("{} has no lane {}: each element holds {}.", name, lane.text(), counted(fields.size(), "number"));
    const Field& field = fields[lane.asCount()];
    return Number::load(field.scalar, Piece(*this, {static_cast<std::uint64_t>(*element), 1}).data() + field.offset);
}

std::vector<Range> Elements::pieces(Range range) const {
    constexpr std::size_t pieceBytes = 1 << 20;
    return cut(range, std::max<std::size_t>(1, pieceBytes / m_layout.size()));
}

StoredElements::StoredElements(Layout layout, Sizes shape, Bytes bytes)
    : Elements(std::move(layout), std::move(shape)), m_bytes(std::move(bytes)) {
    if (m_bytes.size() != byteSize())
        refuse("{} do not make {}.", counted(m_bytes.size(), "byte"), describe(this->layout().type(), this->shape()));
}

void StoredElements::copy(Range range, std::byte* to) const {
    std::memcpy(to, peek(range), range.count * layout().size());
}

std::vector<Range> cut(Range range, std::uint64_t length) {
    std::vector<Range> parts;
    for (std::uint64_t first = range.first; first < range.end(); first += length)
        parts.push_back({first, std::min(length, range.end() - first)});
    return parts;
}

Piece::Piece(const Elements& elements, Range range) : m_data(elements.peek(range)) {
    if (m_data)
        return;
    m_copy = std::make_unique_for_overwrite<std::byte[]>(range.count * elements.layout().size());
    elements.copy(range, m_copy.get());
    m_data = m_copy.get();
}

} // namespace kp
