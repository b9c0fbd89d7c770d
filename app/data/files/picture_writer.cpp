#include "data/files/codecs.h"
#include "data/files/picture_file.h"

#include <cmath>

namespace kp {
namespace {

/// Integers keep their values, in 16 bits if they need them and `mayBeDeep`. Floats from 0 to 1 become 8 bits.
void storeAsLevels(const Bytes& values, Scalar scalar, bool mayBeDeep, Samples& picture) {
    const bool isFloat = isFloating(scalar);
    const int highest = mayBeDeep && !isFloat ? 65535 : 255;
    std::vector<std::uint16_t> levels(values.size() / sizeOf(scalar));
    visitScalar(scalar, [&]<class T>(T) {
        for (std::size_t index = 0; index < levels.size(); ++index) {
            const std::byte* value = &values[index * sizeof(T)];
            const double level = std::round(static_cast<double>(loadAs<T>(value)) * (isFloat ? 255 : 1));
            if (!(level >= 0 && level <= highest))
                refuse("Element {} holds {}, but a picture takes 0 to {}. Save it as .tif or .npy to keep every value.",
                       index / picture.channels, Number::load(scalar, value).text(), isFloat ? 1 : highest);
            levels[index] = static_cast<std::uint16_t>(level);
        }
    });
    const bool isDeep = mayBeDeep && (scalar == Scalar::UShort || std::ranges::max(levels) > 255);
    picture.scalar = isDeep ? Scalar::UShort : Scalar::UChar;
    picture.allocate();
    convertSamples({.scalar = Scalar::UShort}, reinterpret_cast<const std::byte*>(levels.data()), levels.size(),
                   picture.scalar, picture.bytes.get());
}

} // namespace

void requirePictureShape(const Path& target, const Layout& layout, const Sizes& shape) {
    requirePixelType(layout);
    const bool isTiff = formatByEnding(target).codec == PictureCodec::Tiff;
    if (shape.size() < 2 || (shape.size() > 2 && !isTiff) || std::ranges::max(shape) > 65535 ||
        product(shape) > (1 << 28))
        refuse("A picture needs a width and a height, of 65535 at most, and only TIFF has a depth; this buffer's shape "
               "is {}.",
               describe(shape));
    const std::string ending = endingOf(target);
    const std::size_t channels = layout.fields().size();
    if ((ending == ".pgm" && channels != 1) || (ending == ".ppm" && channels != 3) ||
        (ending == ".pnm" && channels % 2 == 0))
        refuse("PGM holds one channel and PPM three, and this buffer has {}. Save it as .png.", channels);
}

Strings writePicture(OutputFile& file, const Path& target, const Elements& elements) {
    const Layout& layout = elements.layout();
    const PictureCodec codec = formatByEnding(target).codec;
    Samples picture{elements.shape(), layout.fields().size(), layout.fields()[0].scalar};
    const Bytes values = withoutPadding(layout, elements.read({0, elements.count()}));
    if (codec == PictureCodec::Tiff) {
        picture.allocate();
        std::ranges::copy(values, picture.bytes.get());
    } else {
        storeAsLevels(values, picture.scalar, codec == PictureCodec::Png || codec == PictureCodec::Netpbm, picture);
    }
    codecs().writePicture(file, target, picture);
    if ((codec == PictureCodec::Jpeg && picture.channels % 2 == 0) ||
        (codec == PictureCodec::Bmp && picture.channels == 2))
        return {"The last lane was left out, as this format has no place for it. PNG has."};
    return {};
}

} // namespace kp
