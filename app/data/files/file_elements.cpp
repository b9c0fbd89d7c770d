#include "data/files/file_elements.h"

#include "base/process.h"

#include <mutex>

namespace kp {
namespace {

class ElementsInFile final : public Elements {
public:
    ElementsInFile(ByteSource file, std::uint64_t offset, Layout layout, Sizes shape)
        : Elements(std::move(layout), std::move(shape)), m_file(std::move(file)), m_offset(offset) {}

    void copy(Range range, std::byte* to) const override {
        m_file.read(m_offset + range.first * layout().size(), {to, range.count * layout().size()});
    }

private:
    ByteSource m_file;
    std::uint64_t m_offset;
};

class DeferredElements final : public Elements {
public:
    DeferredElements(std::string name, Layout layout, Sizes shape, std::function<SharedElements()> make)
        : Elements(std::move(layout), std::move(shape)), m_name(std::move(name)), m_make(std::move(make)) {}

    void copy(Range range, std::byte* to) const override {
        within(m_name, {}, [&] { made().copy(range, to); });
    }

private:
    const Elements& made() const {
        const std::scoped_lock lock(m_mutex);
        if (!m_made && !m_failure) {
            try {
                m_made = m_make();
            } catch (const Failure& failure) {
                m_failure = failure;
            }
        }
        if (m_failure)
            throw Failure(*m_failure);
        return *m_made;
    }

    std::string m_name;
    std::function<SharedElements()> m_make;
    mutable std::mutex m_mutex;
    mutable SharedElements m_made;
    mutable std::optional<Failure> m_failure; ///< Kept, or each waiting thread would try again.
};

/// Calls `move(offset with padding, offset without, size)` for each field of `count` elements.
template <class Move>
void forEachField(const Layout& layout, std::size_t count, Move move) {
    std::size_t packed = 0;
    for (std::size_t element = 0; element < count; ++element)
        for (const Field& field : layout.fields()) {
            move(element * layout.size() + field.offset, packed, sizeOf(field.scalar));
            packed += sizeOf(field.scalar);
        }
}

} // namespace

std::string ByteSource::text(std::uint64_t offset, std::uint64_t count) const {
    std::string bytes(count, '\0');
    read(offset, std::as_writable_bytes(std::span(bytes)));
    return bytes;
}

ByteSource bytesOf(InputFile file) {
    const auto shared = std::make_shared<InputFile>(std::move(file));
    return {shared->size(), [shared](std::uint64_t offset, std::span<std::byte> into) { shared->read(offset, into); }};
}

SharedElements elementsInFile(ByteSource file, std::uint64_t offset, Layout layout, Sizes shape) {
    return std::make_shared<ElementsInFile>(std::move(file), offset, std::move(layout), std::move(shape));
}

SharedElements deferredElements(std::string name, Layout layout, Sizes shape, std::function<SharedElements()> make) {
    return std::make_shared<DeferredElements>(std::move(name), std::move(layout), std::move(shape), std::move(make));
}

void requireRoomToUnpack(std::uint64_t bytes) {
    const std::uint64_t limit = std::min<std::uint64_t>(std::uint64_t{4} << 30, availableMemory() / 2);
    if (bytes > limit)
        refuse("It unpacks to {}, and the limit is {}. Save so much as .npy, which is read a piece at a time.",
               humanBytes(bytes), humanBytes(limit));
}

Sizes shapeOfElements(Sizes axes, const Layout& layout) {
    const std::size_t lanes = layout.fields().size();
    std::erase(axes, 1);
    // An element may span the fastest axes whole, and then a part of the next.
    std::uint64_t missing = lanes;
    for (; missing > 1 && !axes.empty() && axes[0] != 0 && missing % axes[0] == 0; axes.erase(axes.begin()))
        missing /= axes[0];
    if (missing > 1 && (axes.empty() || axes[0] % missing != 0))
        refuse("Rows of {} do not make whole elements of {}, which has {}.",
               counted(lanes / missing * (axes.empty() ? 1 : axes[0]), "number"), layout.type().name, lanes);
    if (axes.empty())
        return {1};
    axes[0] /= missing;
    for (; axes.size() > 3; axes.pop_back())
        axes[2] *= axes.back();
    return axes;
}

std::size_t packedSize(const Layout& layout) {
    std::size_t size = 0;
    for (const Field& field : layout.fields())
        size += sizeOf(field.scalar);
    return size;
}

Bytes withoutPadding(const Layout& layout, Bytes elements) {
    if (!layout.hasPadding())
        return elements;
    const std::size_t count = elements.size() / layout.size();
    Bytes packed(count * packedSize(layout));
    forEachField(layout, count,
                 [&](auto wide, auto tight, auto size) { std::memcpy(&packed[tight], &elements[wide], size); });
    return packed;
}

Bytes withPadding(const Layout& layout, Bytes packed) {
    if (!layout.hasPadding())
        return packed;
    const std::size_t count = packed.size() / packedSize(layout);
    Bytes elements(count * layout.size());
    forEachField(layout, count,
                 [&](auto wide, auto tight, auto size) { std::memcpy(&elements[wide], &packed[tight], size); });
    return elements;
}

void refuseAsAmbiguous(Ambiguity ambiguity, std::string text, Location where) {
    Failure failure(Status::Invalid, std::move(text), std::move(where));
    failure.ambiguity = ambiguity;
    throw Failure(std::move(failure));
}

} // namespace kp
