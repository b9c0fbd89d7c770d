#pragma once

#include "data/elements.h"

// What the readers and writers of the formats share.

namespace kp {

/// A file, or a member of an archive. Any thread may read it.
struct ByteSource {
    std::uint64_t size = 0;
    std::function<void(std::uint64_t offset, std::span<std::byte> into)> read;

    std::string text(std::uint64_t offset, std::uint64_t count) const;
};

ByteSource bytesOf(InputFile file);

/// Elements that stand in a file just as they do on the device.
SharedElements elementsInFile(ByteSource file, std::uint64_t offset, Layout layout, Sizes shape);
/// Elements that are costly to make, so `make` is called when the first is read. Its failure is given under `name`.
SharedElements deferredElements(std::string name, Layout layout, Sizes shape, std::function<SharedElements()> make);
/// Refuses, before anything is allocated, a file that says it unpacks to more than can be held.
void requireRoomToUnpack(std::uint64_t bytes);

/// The shape of the elements in an array of numbers with these axes, the fastest first.
Sizes shapeOfElements(Sizes axes, const Layout& layout);
/// The size of an element without its padding.
std::size_t packedSize(const Layout& layout);
Bytes withoutPadding(const Layout& layout, Bytes elements);
Bytes withPadding(const Layout& layout, Bytes packed);

[[noreturn]] void refuseAsAmbiguous(Ambiguity ambiguity, std::string text, Location where = {});

} // namespace kp
