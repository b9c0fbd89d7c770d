#pragma once

#include "base/failure.h"
#include "base/files.h"
#include "base/text.h"
#include "data/number.h"
#include "data/type.h"

#include <functional>

namespace kp {

struct Range {
    std::uint64_t first = 0;
    std::uint64_t count = 0;

    std::uint64_t end() const { return first + count; }
    bool operator==(const Range&) const = default;
};

/// A typed array that can be read a piece at a time, from any thread. Nothing needs to hold all of it in memory.
class Elements {
public:
    Elements(Layout layout, Sizes shape);
    Elements(const Elements&) = delete;
    virtual ~Elements() = default;

    const Layout& layout() const { return m_layout; }
    const Sizes& shape() const { return m_shape; }
    std::uint64_t count() const { return m_count; }
    std::uint64_t byteSize() const { return m_count * m_layout.size(); }

    /// Writes the elements of `range`, which the caller keeps in bounds.
    virtual void copy(Range range, std::byte* to) const = 0;

    /// The elements of `range` where they already lie in memory, until they change; null if they must be copied.
    virtual const std::byte* peek(Range /*range*/) const { return nullptr; }

    /// As copy(), on all cores.
    void copyInParallel(Range range, std::byte* to) const;
    /// Refuses a range that is out of bounds.
    Bytes read(Range range) const;
    /// One field of one element, for an expression that calls this array `name`.
    Number at(std::string_view name, const Number& index, const Number& lane) const;

    /// Cuts `range` into pieces that fit a core's cache.
    std::vector<Range> pieces(Range range) const;
    std::vector<Range> pieces() const { return pieces({0, m_count}); }

private:
    Layout m_layout;
    Sizes m_shape;
    std::uint64_t m_count;
};

using SharedElements = std::shared_ptr<const Elements>;

/// Elements that are simply held in memory.
class StoredElements final : public Elements {
public:
    StoredElements(Layout layout, Sizes shape, Bytes bytes);

    void copy(Range range, std::byte* to) const override;
    const std::byte* peek(Range range) const override { return m_bytes.data() + range.first * layout().size(); }

private:
    Bytes m_bytes;
};

/// Cuts `range` into pieces of `length` elements at most.
std::vector<Range> cut(Range range, std::uint64_t length);

/// A piece of some elements, copied only if it must be.
class Piece {
public:
    Piece(const Elements& elements, Range range);

    const std::byte* data() const { return m_data; }

private:
    const std::byte* m_data;
    std::unique_ptr<std::byte[]> m_copy;
};

} // namespace kp
