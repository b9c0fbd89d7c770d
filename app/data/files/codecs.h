#pragma once

#include "data/files/file_elements.h"
#include "data/files/file_format.h"

namespace kp {

/// A picture or a sound, in the file's own type.
struct Samples {
    Sizes shape; ///< Pixels as they are stored, or frames.
    std::size_t channels = 1;
    Scalar scalar = Scalar::UChar;
    double fullScale = 255; ///< What is 1 as a float: white, or the loudest.
    double silence = 0;     ///< What is 0 as a float.
    bool inColour = false;
    int orientation = 1; ///< As in Exif and TIFF.
    int rate = 0;        ///< Frames a second.
    std::unique_ptr<std::byte[]> bytes;

    std::uint64_t byteSize() const { return product({product(shape), channels, sizeOf(scalar)}); }
    std::size_t rowSize() const { return shape[0] * channels * sizeOf(scalar); }
    /// Leaves them untouched, so a header that lies costs no memory.
    void allocate();
};

enum class Decode { Header, Everything };

/// The libraries of pictures, sounds and archives. They are in app/codecs, which is loaded when it is first needed.
struct Codecs {
    /// `wantsGrey` lets a decoder that holds the brightness by itself give just that.
    Samples (*readPicture)(const Path& path, PictureCodec codec, Decode part, bool wantsGrey);
    /// `target` is for its ending.
    void (*writePicture)(OutputFile& file, const Path& target, const Samples& picture);
    Samples (*readSound)(const Path& path, Decode part);
    void (*writeSound)(OutputFile& file, const Samples& sound);
    Strings (*listArchive)(const Path& path);
    /// It is unpacked only as far as it is read.
    ByteSource (*openMember)(const Path& path, const std::string& name);
    void (*writeArchive)(OutputFile& file, const std::string& name, std::string_view bytes);
};

const Codecs& codecs();

/// Decodes the file when its elements are first read, and refuses it if it no longer fits the `header`.
SharedElements decodedLater(const Path& path, const Samples& header, Layout layout, Sizes shape,
                            std::function<Samples()> decode, std::function<SharedElements(Samples)> convert);

/// Converts `count` samples. A float gets a share of the full scale; an integer gets the sample as it is, if it fits.
void convertSamples(const Samples& kind, const std::byte* from, std::size_t count, Scalar target, std::byte* to);

} // namespace kp
