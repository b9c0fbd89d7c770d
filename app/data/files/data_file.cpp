#include "data/files/data_file.h"

#include "base/failure.h"
#include "base/lists.h"
#include "base/system.h"
#include "data/files/npy.h"
#include "data/files/picture_file.h"
#include "data/files/table_file.h"

#include <array>

namespace kp {
namespace {

class ElementsInFile final : public Elements {
public:
    ElementsInFile(InputFile file, std::uint64_t offset, Layout layout, Sizes shape)
        : Elements(std::move(layout), std::move(shape)), m_file(std::move(file)), m_offset(offset) {}

    void copy(Range range, std::byte* to) const override {
        m_file.read(m_offset + range.first * layout().size(), {to, range.count * layout().size()});
    }

private:
    InputFile m_file;
    std::uint64_t m_offset;
};

SharedElements openRaw(InputFile file, const Path& path, const Layout& layout) {
    if (contains(std::array{".xlsx", ".xls", ".ods", ".npz"}, lowerCase(path.extension().string())))
        refuse("This is an archive, not an array. Save the one table or array as .csv or .npy.");
    const std::uint64_t count = file.size() / layout.size();
    if (file.size() % layout.size() != 0)
        refuse("Its size, {}, is not a multiple of the {} of {}: {} would be left over.", counted(file.size(), "byte"),
               counted(layout.size(), "byte"), layout.type().name, file.size() % layout.size());
    return elementsInFile(std::move(file), 0, layout, {count});
}

DataFile openTable(InputFile file, const Path& path, const Layout& layout, const FileHints& hints) {
    const std::uint64_t size = file.size();
    const auto text = std::make_unique_for_overwrite<std::byte[]>(size);
    preferHugePages(text.get(), size);
    ElementsInFile(std::move(file), 0, Layout(vectorType(Scalar::UChar)), {size}).copyInParallel({0, size}, text.get());
    return readTable(asText({text.get(), size}), path, layout, hints);
}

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

FileKind fileKindOf(const Path& path) {
    const std::string ending = lowerCase(path.extension().string());
    if (ending == ".npy")
        return FileKind::Npy;
    if (contains(std::array{".csv", ".tsv", ".txt"}, ending))
        return FileKind::Table;
    return contains(std::array{".png", ".jpg", ".jpeg", ".pgm"}, ending) ? FileKind::Picture : FileKind::Raw;
}

DataFile openDataFile(const Path& path, const Layout& layout, const FileHints& hints) {
    InputFile file(path);
    return within(path.filename().string(), {}, [&]() -> DataFile {
        if (file.size() == 0)
            refuse("The file is empty.");
        switch (fileKindOf(path)) {
        case FileKind::Npy: return {readNpy(std::move(file), layout)};
        case FileKind::Table: return openTable(std::move(file), path, layout, hints);
        case FileKind::Picture: return readPicture(file.read(0, file.size()), layout);
        case FileKind::Raw: break;
        }
        return {openRaw(std::move(file), path, layout)};
    });
}

void saveDataFile(const Path& path, const Elements& elements) {
    OutputFile file(path);
    const std::string ending = lowerCase(path.extension().string());
    switch (fileKindOf(path)) {
    case FileKind::Npy: writeNpy(file, elements); break;
    case FileKind::Table: writeTable(file, elements, ending == ".csv" ? ',' : '\t'); break;
    case FileKind::Picture: writePicture(file, elements, ending); break;
    case FileKind::Raw:
        for (const Range& piece : elements.pieces())
            file.write(asText(elements.read(piece)));
    }
    file.commit();
}

SharedElements elementsInFile(InputFile file, std::uint64_t offset, Layout layout, Sizes shape) {
    return std::make_shared<ElementsInFile>(std::move(file), offset, std::move(layout), std::move(shape));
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

} // namespace kp
