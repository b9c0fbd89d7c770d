#include "codecs/formats.h"

#include <sndfile.h>

#include <array>
#include <cmath>

namespace kp {
namespace {

using SoundFile = Handle<SNDFILE, sf_close>;

struct WavEncoding {
    int subtype;
    Scalar scalar;
    int bits;
};

/// The first for each scalar is the one that is written.
constexpr std::array<WavEncoding, 6> wavEncodings{{{SF_FORMAT_PCM_16, Scalar::Short, 16},
                                                   {SF_FORMAT_PCM_U8, Scalar::UChar, 8},
                                                   {SF_FORMAT_PCM_32, Scalar::Int, 32},
                                                   {SF_FORMAT_PCM_24, Scalar::Int, 24},
                                                   {SF_FORMAT_FLOAT, Scalar::Float, 32},
                                                   {SF_FORMAT_DOUBLE, Scalar::Double, 64}}};

/// libsndfile quietly gives what there is. Programs that write to a pipe promise 2 GiB or more, not knowing better.
void requireWholeSound(SNDFILE* file, std::uint64_t presentBytes, std::uint64_t frameSize) {
    SF_CHUNK_INFO chunk{.id = "data", .id_size = 4};
    const SF_CHUNK_ITERATOR* data = sf_get_chunk_iterator(file, &chunk);
    if (data && sf_get_chunk_size(data, &chunk) == SF_ERR_NO_ERROR && chunk.datalen < 0x7FFF0000 &&
        chunk.datalen >= presentBytes + frameSize + 1)
        refuseDecoding("it is cut short");
}

/// libsndfile gives integers in the high bits of a signed int.
void readWholeSamples(SNDFILE* file, int bits, Samples& sound) {
    auto* const samples = reinterpret_cast<int*>(sound.bytes.get());
    const auto count = static_cast<sf_count_t>(sound.shape[0] * sound.channels);
    if (sf_read_int(file, samples, count) != count)
        refuseDecoding("it is cut short");
    for (int& sample : std::span(samples, count))
        sample = (sample >> (32 - bits)) + static_cast<int>(sound.silence);
}

} // namespace

Samples readWav(const Path& path, Decode part) {
    SF_INFO info{};
    const SoundFile file(sf_open(path.c_str(), SFM_READ, &info));
    if (!file)
        refuseDecoding(sf_strerror(nullptr));
    const auto* plain = std::ranges::find(wavEncodings, info.format & SF_FORMAT_SUBMASK, &WavEncoding::subtype);
    // A-law and the like unpack to 16 bits.
    const WavEncoding& encoding = plain == wavEncodings.end() ? wavEncodings[0] : *plain;
    const bool isFloat = isFloating(encoding.scalar);
    Samples sound{.shape = {static_cast<std::uint64_t>(info.frames)},
                  .channels = static_cast<std::size_t>(info.channels),
                  .scalar = isFloat ? Scalar::Double : Scalar::Int,
                  .fullScale = isFloat ? 1 : std::ldexp(1, encoding.bits - 1),
                  .silence = encoding.scalar == Scalar::UChar ? 128.0 : 0.0,
                  .rate = info.samplerate};
    if (const std::uint64_t frameSize = sound.channels * encoding.bits / 8; plain != wavEncodings.end())
        requireWholeSound(file.get(), sound.shape[0] * frameSize, frameSize);
    if (part == Decode::Header)
        return sound;
    sound.allocate();
    if (!isFloat)
        readWholeSamples(file.get(), encoding.bits, sound);
    else if (sf_readf_double(file.get(), reinterpret_cast<double*>(sound.bytes.get()), info.frames) != info.frames)
        refuseDecoding("it is cut short");
    return sound;
}

void writeWav(OutputFile& file, const Samples& sound) {
    SF_INFO info{.samplerate = sound.rate,
                 .channels = static_cast<int>(sound.channels),
                 .format =
                     SF_FORMAT_WAV | std::ranges::find(wavEncodings, sound.scalar, &WavEncoding::scalar)->subtype};
    SoundFile output(sf_open(file.draftPath().c_str(), SFM_WRITE, &info));
    if (!output)
        refuseEncoding(sf_strerror(nullptr));
    sf_command(output.get(), SFC_SET_ADD_PEAK_CHUNK, nullptr, SF_FALSE); // Raw writes would leave it at zero.
    const auto size = static_cast<sf_count_t>(sound.byteSize());
    if (sf_write_raw(output.get(), sound.bytes.get(), size) != size)
        refuseEncoding(sf_strerror(output.get()));
    if (const int error = sf_close(output.release()); error != 0)
        refuseEncoding(sf_error_number(error));
}

} // namespace kp
