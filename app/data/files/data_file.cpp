#include "data/files/data_file.h"

#include "base/system.h"
#include "data/files/file_elements.h"
#include "data/files/file_format.h"
#include "data/files/matrix_market.h"
#include "data/files/npy.h"
#include "data/files/picture_file.h"
#include "data/files/sound_file.h"
#include "data/files/table_file.h"

namespace kp {
namespace {

constexpr std::string_view rawAdvice = "To take its bytes as they are, put raw = true beside the file's name.";

SharedElements openRaw(ByteSource file, const Layout& layout) {
    const std::uint64_t count = file.size / layout.size();
    if (file.size % layout.size() != 0)
        refuse("Its size, {}, is not a multiple of the {} of {}: {} would be left over.", counted(file.size, "byte"),
               counted(layout.size(), "byte"), layout.type().name, file.size % layout.size());
    return elementsInFile(std::move(file), 0, layout, {count});
}

DataFile openText(const ByteSource& file, FileKind kind, const Path& path, const Layout& layout,
                  const FileHints& hints) {
    const auto bytes = std::make_unique_for_overwrite<std::byte[]>(file.size);
    preferHugePages(bytes.get(), file.size);
    elementsInFile(file, 0, Layout(vectorType(Scalar::UChar)), {file.size})
        ->copyInParallel({0, file.size}, bytes.get());
    const std::string_view text = asText({bytes.get(), file.size});
    return kind == FileKind::Table ? readTable(text, path, layout, hints) : readMatrixMarket(text, path, layout);
}

/// The contents count for more than the ending, but never overrule one that says "raw" without a word.
const FileFormat& formatToRead(const ByteSource& file, const Path& path, const Layout& layout) {
    const FileFormat& named = formatByEnding(path);
    const std::string start = file.text(0, std::min<std::uint64_t>(file.size, 1 << 14));
    const FileFormat* shown = &formatByContents(start);
    const bool mayBeRaw = named.kind == FileKind::Unknown || named.kind == FileKind::Raw;
    if (mayBeRaw && shown->kind == FileKind::Unknown && looksLikeTable(start, layout))
        shown = &formatByEnding("a.txt");

    const bool isZip = shown == &formatByEnding("a.zip");
    const bool nameDecides =
        shown->kind == FileKind::Unknown || named.kind == FileKind::Foreign || (named.kind == FileKind::Npz && isZip);
    const FileFormat& format = nameDecides ? named : *shown;
    if (format.kind == FileKind::Foreign)
        refuse("This is {}, which Kernelpad does not read. Save the data as .npy, as a UTF-8 .csv, or in another "
               "format under 'Data files' in the manual. {}",
               format.name, rawAdvice);
    if (named.kind == FileKind::Raw && !nameDecides)
        refuse("Its ending says raw bytes, but it holds {}. To read it as that, give it the ending {}. {}", format.name,
               splitWords(format.endings).front(), rawAdvice);
    return format;
}

} // namespace

DataFile openDataFile(const Path& path, const Layout& layout, const FileHints& hints) {
    const ByteSource file = bytesOf(InputFile(path));
    return within(path.filename().string(), {}, [&]() -> DataFile {
        if (file.size == 0)
            refuse("The file is empty.");
        const FileFormat& format = hints.chosen.raw ? formatByEnding("a.raw") : formatToRead(file, path, layout);
        if (!hints.chosen.member.empty() && format.kind != FileKind::Npz)
            refuse("'member' names an array in a .npz file, but this is read as {}.", format.name);
        switch (format.kind) {
        case FileKind::Npy: return {readNpy(file, path, layout)};
        case FileKind::Npz: return {readNpz(path, hints.chosen.member, layout)};
        case FileKind::Table:
        case FileKind::MatrixMarket: return openText(file, format.kind, path, layout, hints);
        case FileKind::Picture: return readPicture(path, format.codec, layout);
        case FileKind::Sound: return {readSound(path, layout)};
        default: return {openRaw(file, layout)};
        }
    });
}

void requireSavable(const Path& path, const Layout& layout, const Sizes& shape) {
    const FileFormat& format = formatByEnding(path);
    within(path.filename().string(), {}, [&] {
        if (format.kind == FileKind::Foreign || !format.isWritten)
            refuse("That would be {}, which Kernelpad does not write. It writes .npy, .csv, .png, .tif, .wav, raw "
                   "bytes as .bin, and what else is under 'Data files' in the manual.",
                   format.name);
        if (format.kind == FileKind::Picture)
            requirePictureShape(path, layout, shape);
        if (format.kind == FileKind::Sound)
            requireSoundShape(layout, shape);
        if (format.kind == FileKind::MatrixMarket)
            requireMatrixShape(layout, shape);
    });
}

Strings saveDataFile(const Path& path, const Elements& elements, const std::vector<Path>& inputs) {
    requireSavable(path, elements.layout(), elements.shape());
    OutputFile file(path);
    Strings notes;
    switch (fileKindOf(path)) {
    case FileKind::Npy: writeNpy(elements, [&](std::string_view bytes) { file.write(bytes); }); break;
    case FileKind::Npz: writeNpz(file, elements); break;
    case FileKind::Table: writeTable(file, elements, endingOf(path) == ".csv" ? ',' : '\t'); break;
    case FileKind::MatrixMarket: writeMatrixMarket(file, elements); break;
    case FileKind::Picture: notes = writePicture(file, path, elements); break;
    case FileKind::Sound: notes = writeSound(file, elements, inputs); break;
    default:
        for (const Range& piece : elements.pieces())
            file.write(asText(elements.read(piece)));
    }
    file.commit();
    return notes;
}

} // namespace kp
