#include "codecs/formats.h"

#include <tiffio.h>

#include <array>

namespace kp {
namespace {

class TiffFile {
public:
    TiffFile(const Path& path, const char* mode) : m_isWritten(mode[0] == 'w') {
        const Handle<TIFFOpenOptions, TIFFOpenOptionsFree> options(TIFFOpenOptionsAlloc());
        TIFFOpenOptionsSetErrorHandlerExtR(options.get(), keepError, &m_error);
        TIFFOpenOptionsSetWarningHandlerExtR(
            options.get(), [](TIFF*, void*, const char*, const char*, va_list) { return 1; }, nullptr);
        m_tiff.reset(TIFFOpenExt(path.c_str(), mode, options.get()));
        require(m_tiff != nullptr);
    }
    TiffFile(const TiffFile&) = delete;

    TIFF* get() const { return m_tiff.get(); }

    void require(bool succeeded) const {
        if (!succeeded && m_isWritten)
            refuseEncoding(lastSystemError()); // libtiff says only what it was doing.
        if (!succeeded)
            refuseDecoding(m_error.empty() ? "a part of it is missing" : m_error);
    }

    template <class Value = std::uint16_t>
    Value field(ttag_t tag, Value otherwise = 0) const {
        TIFFGetFieldDefaulted(get(), tag, &otherwise);
        return otherwise;
    }

    /// False after the last.
    bool nextPage() {
        if (TIFFLastDirectory(get()))
            return false;
        require(TIFFReadDirectory(get()));
        return (field<std::uint32_t>(TIFFTAG_SUBFILETYPE) & (FILETYPE_REDUCEDIMAGE | FILETYPE_MASK)) == 0 || nextPage();
    }

private:
    static int keepError(TIFF*, void* error, const char*, const char* format, va_list arguments) {
        std::array<char, 300> text{};
        std::vsnprintf(text.data(), text.size(), format, arguments);
        *static_cast<std::string*>(error) = text.data();
        return 1;
    }

    bool m_isWritten;
    std::string m_error;
    Handle<TIFF, TIFFClose> m_tiff;
};

/// Palettes, other colour spaces and samples of less than a byte are turned to RGBA by libtiff.
bool hasPlainSamples(const TiffFile& tiff) {
    const int colours = tiff.field(TIFFTAG_PHOTOMETRIC, std::uint16_t{PHOTOMETRIC_MINISBLACK});
    const int bits = tiff.field(TIFFTAG_BITSPERSAMPLE);
    return (colours == PHOTOMETRIC_MINISBLACK || colours == PHOTOMETRIC_RGB) &&
           (bits == 8 || bits == 16 || bits == 32 || bits == 64);
}

Scalar tiffScalar(const TiffFile& tiff) {
    const std::size_t size = tiff.field(TIFFTAG_BITSPERSAMPLE) / 8;
    const int format = tiff.field(TIFFTAG_SAMPLEFORMAT);
    if (format == SAMPLEFORMAT_UINT || format == SAMPLEFORMAT_INT || format == SAMPLEFORMAT_VOID)
        return integerOfSize(size, format == SAMPLEFORMAT_INT);
    for (const Scalar scalar : {Scalar::Half, Scalar::Float, Scalar::Double})
        if (format == SAMPLEFORMAT_IEEEFP && sizeOf(scalar) == size)
            return scalar;
    refuse("This TIFF's samples are neither integers nor floats. Save it as .npy.");
}

Samples describePage(const TiffFile& tiff) {
    Samples page{{tiff.field<std::uint32_t>(TIFFTAG_IMAGEWIDTH), tiff.field<std::uint32_t>(TIFFTAG_IMAGELENGTH)}};
    page.orientation = std::clamp<int>(tiff.field(TIFFTAG_ORIENTATION), 1, 8);
    if (hasPlainSamples(tiff)) {
        page.channels = tiff.field(TIFFTAG_SAMPLESPERPIXEL);
        page.inColour = page.channels > 2;
        page.scalar = tiffScalar(tiff);
        if (page.scalar != Scalar::UChar)
            page.fullScale = page.scalar == Scalar::UShort ? 65535 : 1;
        return page;
    }
    std::array<char, 1024> reason{};
    if (tiff.field(TIFFTAG_BITSPERSAMPLE) > 8 || !TIFFRGBAImageOK(tiff.get(), reason.data()))
        refuse("This TIFF is of a rare kind, with {} bits a sample. Save it as plain grey or RGB.",
               tiff.field(TIFFTAG_BITSPERSAMPLE));
    page.channels = 4;
    page.inColour = tiff.field(TIFFTAG_PHOTOMETRIC) > PHOTOMETRIC_MINISBLACK;
    return page;
}

/// Strips are read as tiles of the full width.
void readPlainPage(const TiffFile& tiff, const Samples& page, std::byte* to) {
    const auto width = static_cast<std::uint32_t>(page.shape[0]);
    const auto height = static_cast<std::uint32_t>(page.shape[1]);
    const bool isTiled = TIFFIsTiled(tiff.get());
    const std::uint32_t tileWidth = isTiled ? tiff.field<std::uint32_t>(TIFFTAG_TILEWIDTH) : width;
    const std::uint32_t tileHeight = isTiled ? tiff.field<std::uint32_t>(TIFFTAG_TILELENGTH)
                                             : std::min(height, tiff.field<std::uint32_t>(TIFFTAG_ROWSPERSTRIP));
    const std::size_t planes = tiff.field(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE ? page.channels : 1;
    const std::size_t pixelSize = page.channels * sizeOf(page.scalar);
    const std::size_t step = pixelSize / planes;
    const std::uint64_t tileSize = product({tileWidth, tileHeight, step});
    if (tileSize == 0 || tileSize > std::max<std::uint64_t>(64 << 20, 4 * height * page.rowSize()))
        refuseDecoding("its tiles do not fit the picture");
    const auto tile = std::make_unique_for_overwrite<std::byte[]>(tileSize);
    const auto readTile = isTiled ? TIFFReadEncodedTile : TIFFReadEncodedStrip;

    std::uint32_t number = 0;
    for (std::size_t plane = 0; plane < planes; ++plane)
        for (std::uint64_t top = 0; top < height; top += tileHeight)
            for (std::uint64_t left = 0; left < width; left += tileWidth) {
                const std::uint64_t rows = std::min<std::uint64_t>(tileHeight, height - top);
                const std::uint64_t columns = std::min<std::uint64_t>(tileWidth, width - left);
                tiff.require(readTile(tiff.get(), number++, tile.get(), static_cast<tmsize_t>(tileSize)) >=
                             static_cast<tmsize_t>(rows * tileWidth * step));
                const std::uint64_t together = planes == 1 ? columns : 1;
                for (std::uint64_t y = 0; y < rows; ++y)
                    for (std::uint64_t x = 0; x < columns; x += together)
                        std::memcpy(to + ((top + y) * width + left + x) * pixelSize + plane * step,
                                    &tile[(y * tileWidth + x) * step], together * step);
            }
}

void writeTiffPage(const TiffFile& tiff, const Samples& picture, std::byte* pixels) {
    const auto height = static_cast<std::uint32_t>(picture.shape[1]);
    const auto set = [&](ttag_t tag, auto... values) { tiff.require(TIFFSetField(tiff.get(), tag, values...)); };
    const int integerFormat = isSigned(picture.scalar) ? SAMPLEFORMAT_INT : SAMPLEFORMAT_UINT;
    set(TIFFTAG_IMAGEWIDTH, static_cast<std::uint32_t>(picture.shape[0]));
    set(TIFFTAG_IMAGELENGTH, height);
    set(TIFFTAG_SAMPLESPERPIXEL, static_cast<int>(picture.channels));
    set(TIFFTAG_BITSPERSAMPLE, static_cast<int>(8 * sizeOf(picture.scalar)));
    set(TIFFTAG_SAMPLEFORMAT, isFloating(picture.scalar) ? SAMPLEFORMAT_IEEEFP : integerFormat);
    set(TIFFTAG_PHOTOMETRIC, picture.channels > 2 ? PHOTOMETRIC_RGB : PHOTOMETRIC_MINISBLACK);
    set(TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG);
    set(TIFFTAG_ROWSPERSTRIP, TIFFDefaultStripSize(tiff.get(), 0));
    if (const std::uint16_t alpha = EXTRASAMPLE_UNASSALPHA; picture.channels % 2 == 0)
        set(TIFFTAG_EXTRASAMPLES, 1, &alpha);
    for (std::uint32_t y = 0; y < height; ++y)
        tiff.require(TIFFWriteScanline(tiff.get(), pixels + y * picture.rowSize(), y, 0) == 1);
    tiff.require(TIFFWriteDirectory(tiff.get()));
}

} // namespace

Samples readTiff(const Path& path, Decode part) {
    TiffFile tiff(path, "rm"); // Not mapped: a file that shrinks would end the process.
    Samples picture = describePage(tiff);
    const std::uint64_t pageSize = picture.byteSize();
    const auto kindOf = [](const Samples& page) {
        return std::tie(page.shape, page.channels, page.scalar, page.orientation);
    };
    std::uint64_t pages = 1;
    for (; tiff.nextPage(); ++pages)
        if (kindOf(describePage(tiff)) != kindOf(picture))
            refuse("Page {} differs from the first in size or kind, so they make no stack. Save one page.", pages + 1);
    if (pages > 1)
        picture.shape.push_back(pages);
    if (part == Decode::Header)
        return picture;

    picture.allocate();
    tiff.require(TIFFSetDirectory(tiff.get(), 0));
    for (std::uint64_t page = 0; page < pages; ++page) {
        tiff.require(page == 0 || tiff.nextPage());
        std::byte* const to = &picture.bytes[page * pageSize];
        if (hasPlainSamples(tiff))
            readPlainPage(tiff, picture, to);
        else // Asked for the file's own orientation, it leaves the rows as they are stored.
            tiff.require(TIFFReadRGBAImageOriented(tiff.get(), picture.shape[0], picture.shape[1],
                                                   reinterpret_cast<std::uint32_t*>(to), picture.orientation, 1));
    }
    return picture;
}

void writeTiff(OutputFile& file, const Samples& picture) {
    const TiffFile tiff(file.draftPath(), picture.byteSize() < (3U << 30) ? "w" : "w8");
    for (std::uint64_t at = 0; at < picture.byteSize(); at += picture.shape[1] * picture.rowSize())
        writeTiffPage(tiff, picture, &picture.bytes[at]);
}

} // namespace kp
