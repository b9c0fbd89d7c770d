#include "codecs/formats.h"

#include <pam.h>

#include <array>
#include <csetjmp>
#include <mutex>

namespace kp {
namespace {

/// libnetpbm reports an error by a long jump through a global, so `work` may hold nothing with a destructor.
void attemptNetpbm(void (*refuseWith)(std::string_view), const std::function<void()>& work) {
    static std::mutex mutex;
    static std::string error;
    const std::scoped_lock lock(mutex);
    pm_setusererrormsgfn([](const char* reason) { error = reason; });
    std::jmp_buf onError;
    pm_setjmpbuf(&onError);
    if (setjmp(onError) == 0) // NOLINT(cert-err52-cpp)
        return work();
    refuseWith(error);
}

/// One row of pixels, as libnetpbm wants it.
struct NetpbmRow {
    explicit NetpbmRow(const Samples& picture) : samples(picture.shape[0] * picture.channels) {
        for (std::size_t at = 0; at < samples.size(); at += picture.channels)
            pixels.push_back(&samples[at]);
    }

    std::vector<sample> samples;
    std::vector<tuple> pixels;
};

} // namespace

Samples readNetpbm(const Path& path, Decode part) {
    const Stream stream = openStream(path, "rbe");
    pam header{};
    attemptNetpbm(refuseDecoding, [&] { pnm_readpaminit(stream.get(), &header, PAM_STRUCT_SIZE(tuple_type)); });
    Samples picture{{static_cast<std::uint64_t>(header.width), static_cast<std::uint64_t>(header.height)},
                    header.depth,
                    header.maxval > 255 ? Scalar::UShort : Scalar::UChar,
                    static_cast<double>(header.maxval)};
    picture.inColour = header.depth > 2;
    const std::uint64_t bitsASample = PAM_FORMAT_TYPE(header.format) == PBM_TYPE ? 1 : 8;
    if (product({picture.byteSize(), bitsASample}) / 8 > file_size(path))
        refuseDecoding("it is cut short");
    if (part == Decode::Header)
        return picture;

    picture.allocate();
    NetpbmRow row(picture);
    std::byte* to = picture.bytes.get();
    for (int y = 0; y < header.height; ++y) {
        attemptNetpbm(refuseDecoding, [&] { pnm_readpamrow(&header, row.pixels.data()); });
        for (const sample value : row.samples) {
            if (picture.scalar == Scalar::UShort)
                storeAs(static_cast<std::uint16_t>(value), std::exchange(to, to + 2));
            else
                *to++ = static_cast<std::byte>(value);
        }
    }
    return picture;
}

void writeNetpbm(OutputFile& file, const Samples& picture, bool asPam) {
    constexpr std::array<std::string_view, 4> types{PAM_PGM_TUPLETYPE, PAM_PGM_ALPHA_TUPLETYPE, PAM_PPM_TUPLETYPE,
                                                    PAM_PPM_ALPHA_TUPLETYPE};
    const Stream stream = openStream(file.draftPath(), "wbe");
    const bool isDeep = picture.scalar == Scalar::UShort;
    const int oldFormat = picture.channels == 1 ? RPGM_FORMAT : RPPM_FORMAT;
    pam header{.size = sizeof(pam),
               .len = static_cast<unsigned>(PAM_STRUCT_SIZE(tuple_type)),
               .file = stream.get(),
               .format = asPam ? PAM_FORMAT : oldFormat,
               .height = static_cast<int>(picture.shape[1]),
               .width = static_cast<int>(picture.shape[0]),
               .depth = static_cast<unsigned>(picture.channels),
               .maxval = isDeep ? 65535U : 255U};
    std::ranges::copy(types.at(picture.channels - 1), header.tuple_type);
    attemptNetpbm(refuseEncoding, [&] { pnm_writepaminit(&header); });
    NetpbmRow row(picture);
    const std::byte* from = picture.bytes.get();
    for (int y = 0; y < header.height; ++y) {
        for (sample& value : row.samples)
            value = isDeep ? loadAs<std::uint16_t>(std::exchange(from, from + 2)) : loadAs<std::uint8_t>(from++);
        attemptNetpbm(refuseEncoding, [&] { pnm_writepamrow(&header, row.pixels.data()); });
    }
    if (std::fflush(stream.get()) != 0 || std::ferror(stream.get()))
        refuseEncoding(lastSystemError());
}

} // namespace kp
