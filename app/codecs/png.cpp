#include "codecs/formats.h"

#include <png.h>

#include <array>

namespace kp {
namespace {

/// libpng reports an error by a long jump, so whatever `attempt` runs may hold nothing with a destructor.
class PngSession {
public:
    enum class Direction { Read, Write };

    explicit PngSession(Direction direction) : m_direction(direction) {
        const auto onError = [](png_structp failed, const char* reason) {
            *static_cast<std::string*>(png_get_error_ptr(failed)) = reason;
            png_longjmp(failed, 1);
        };
        const auto create = direction == Direction::Read ? png_create_read_struct : png_create_write_struct;
        png = create(PNG_LIBPNG_VER_STRING, &m_error, onError, [](png_structp, const char*) {});
        info = png_create_info_struct(png);
        if (!info)
            throw std::bad_alloc();
    }
    PngSession(const PngSession&) = delete;
    ~PngSession() {
        if (m_direction == Direction::Read)
            png_destroy_read_struct(&png, &info, nullptr);
        else
            png_destroy_write_struct(&png, &info);
    }

    void attempt(const std::function<void()>& work) {
        if (setjmp(png_jmpbuf(png)) == 0) // NOLINT(cert-err52-cpp)
            return work();
        if (m_direction == Direction::Write)
            refuseEncoding(m_error);
        refuseDecoding(m_error == "Read Error" ? "it is cut short" : m_error);
    }

    png_structp png = nullptr;
    png_infop info = nullptr;

private:
    Direction m_direction;
    std::string m_error;
};

png_bytep pngRow(const Samples& picture, std::uint64_t y) {
    return reinterpret_cast<png_bytep>(&picture.bytes[y * picture.rowSize()]);
}

} // namespace

Samples readPng(const Path& path, Decode part) {
    const Stream stream = openStream(path, "rbe");
    PngSession session(PngSession::Direction::Read);
    png_structp png = session.png;
    int passes = 1;
    session.attempt([&] {
        png_init_io(png, stream.get());
        // Text and colour profiles change no sample, and may unpack to a great size.
        png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
        png_read_info(png, session.info);
        png_set_expand(png);
        png_set_swap(png);
        passes = png_set_interlace_handling(png);
        png_read_update_info(png, session.info);
    });
    const bool isDeep = png_get_bit_depth(png, session.info) == 16;
    Samples picture{{png_get_image_width(png, session.info), png_get_image_height(png, session.info)},
                    png_get_channels(png, session.info),
                    isDeep ? Scalar::UShort : Scalar::UChar,
                    isDeep ? 65535.0 : 255.0};
    picture.inColour = picture.channels > 2;
    if (part == Decode::Header)
        return picture;
    picture.allocate();
    session.attempt([&] {
        for (int pass = 0; pass < passes; ++pass)
            for (std::uint64_t y = 0; y < picture.shape[1]; ++y)
                png_read_row(png, pngRow(picture, y), nullptr);
    });
    return picture;
}

void writePng(OutputFile& file, const Samples& picture) {
    constexpr std::array types{PNG_COLOR_TYPE_GRAY, PNG_COLOR_TYPE_GRAY_ALPHA, PNG_COLOR_TYPE_RGB, PNG_COLOR_TYPE_RGBA};
    const auto collect = [](png_structp png, png_bytep data, std::size_t size) {
        static_cast<std::string*>(png_get_io_ptr(png))->append(reinterpret_cast<const char*>(data), size);
    };
    std::string encoded;
    PngSession session(PngSession::Direction::Write);
    png_structp png = session.png;
    session.attempt([&] {
        png_set_write_fn(png, &encoded, collect, [](png_structp) {});
        png_set_IHDR(png, session.info, picture.shape[0], picture.shape[1], picture.scalar == Scalar::UShort ? 16 : 8,
                     types.at(picture.channels - 1), PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT,
                     PNG_FILTER_TYPE_DEFAULT);
        png_set_compression_level(png, 3);
        png_write_info(png, session.info);
        png_set_swap(png);
        for (std::uint64_t y = 0; y < picture.shape[1]; ++y)
            png_write_row(png, pngRow(picture, y));
        png_write_end(png, nullptr);
    });
    file.write(encoded);
}

} // namespace kp
