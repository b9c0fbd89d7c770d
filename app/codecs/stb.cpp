#include "codecs/formats.h"

#include <libexif/exif-data.h>
#include <stb_image.h>
#include <stb_image_write.h>

namespace kp {
namespace {

/// stb makes up zeros where a file is cut short, so its reads are watched.
struct WatchedStream {
    Stream stream;
    bool wasReadPastEnd = false;

    static int read(void* self, char* into, int size) {
        auto& watched = *static_cast<WatchedStream*>(self);
        const std::size_t count = std::fread(into, 1, size, watched.stream.get());
        watched.wasReadPastEnd |= count == 0 && size > 0;
        return static_cast<int>(count);
    }
    static void skip(void* self, int size) {
        std::fseek(static_cast<WatchedStream*>(self)->stream.get(), size, SEEK_CUR);
    }
    static int isAtEnd(void* self) { return std::feof(static_cast<WatchedStream*>(self)->stream.get()); }
};

int exifOrientationOf(const Path& path) {
    const Handle<ExifData, exif_data_unref> exif(exif_data_new_from_file(path.c_str()));
    const ExifEntry* entry = exif ? exif_content_get_entry(exif->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION) : nullptr;
    if (!entry || entry->format != EXIF_FORMAT_SHORT || entry->size < 2)
        return 1;
    const int orientation = exif_get_short(entry->data, exif_data_get_byte_order(exif.get()));
    return orientation >= 1 && orientation <= 8 ? orientation : 1;
}

} // namespace

Samples readWithStb(const Path& path, PictureCodec codec, Decode part, bool wantsGrey) {
    WatchedStream input{openStream(path, "rbe")};
    // stb would also take formats whose sizes and ends it does not check.
    if (const int first = std::fgetc(input.stream.get()); first != 0xFF && first != 'B' && first != 'G')
        refuseDecoding("it does not begin as a JPEG, BMP or GIF does");
    std::rewind(input.stream.get());
    int width = 0;
    int height = 0;
    int stored = 0;
    if (!stbi_info_from_file(input.stream.get(), &width, &height, &stored))
        refuse("It is damaged, or of a kind that is not read, as a BMP with compression is. Save it as .png.");
    const bool isJpeg = codec == PictureCodec::Jpeg;
    const int channels = isJpeg && wantsGrey ? 1 : stored;
    // A BMP that is stored from the top has a negative height.
    Samples picture{
        .shape = {static_cast<std::uint64_t>(std::llabs(width)), static_cast<std::uint64_t>(std::llabs(height))},
        .channels = static_cast<std::size_t>(channels),
        .inColour = stored > 2,
        .orientation = isJpeg ? exifOrientationOf(path) : 1};
    if (part == Decode::Header)
        return picture;

    picture.allocate();
    const stbi_io_callbacks callbacks{WatchedStream::read, WatchedStream::skip, WatchedStream::isAtEnd};
    const Handle<stbi_uc, stbi_image_free> pixels(
        stbi_load_from_callbacks(&callbacks, &input, &width, &height, &stored, channels));
    if (input.wasReadPastEnd)
        refuseDecoding("it is cut short");
    if (!pixels || Sizes{static_cast<std::uint64_t>(width), static_cast<std::uint64_t>(height)} != picture.shape)
        refuseDecoding(stbi_failure_reason() ? stbi_failure_reason() : "it has no pixels");
    std::memcpy(picture.bytes.get(), pixels.get(), picture.byteSize());
    return picture;
}

void writeWithStb(OutputFile& file, PictureCodec codec, const Samples& picture) {
    const auto width = static_cast<int>(picture.shape[0]);
    const auto height = static_cast<int>(picture.shape[1]);
    const auto channels = static_cast<int>(picture.channels);
    std::string encoded;
    const auto collect = [](void* into, void* data, int size) {
        static_cast<std::string*>(into)->append(static_cast<const char*>(data), size);
    };
    if (!(codec == PictureCodec::Bmp
              ? stbi_write_bmp_to_func(collect, &encoded, width, height, channels, picture.bytes.get())
              : stbi_write_jpg_to_func(collect, &encoded, width, height, channels, picture.bytes.get(), 95)))
        refuseEncoding("the picture cannot be encoded");
    file.write(encoded);
}

} // namespace kp
