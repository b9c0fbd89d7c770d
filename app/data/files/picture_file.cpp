#include "data/files/picture_file.h"

#include "base/failure.h"

#include <stb_image.h>
#include <stb_image_write.h>

#include <climits>
#include <cmath>

namespace kp {
namespace {

struct Picture {
    Sizes shape;
    unsigned white = 255;
    bool inColour = false;
    std::vector<std::uint16_t> samples; ///< One for each lane of each pixel.
};

int channelsFor(const Layout& layout) {
    if (layout.fields().size() > 4 || !layout.isUniform())
        refuse("A pixel has one to four channels of one type, so {} cannot be one.", layout.type().name);
    return static_cast<int>(layout.fields().size());
}

std::uint64_t takePgmNumber(std::string_view& rest) {
    for (; !rest.empty() && (isSpace(rest.front()) || rest.front() == '#');)
        rest.front() == '#' ? void(takeLine(rest)) : rest.remove_prefix(1);
    const std::string_view digits(rest.begin(), std::ranges::find_if_not(rest, isDigit));
    rest.remove_prefix(digits.size());
    const auto number = parseCount(digits);
    if (!number)
        refuse("The picture is damaged or cut short.");
    return *number;
}

/// stb reads neither plain PGM nor the byte order and range of deep ones.
Picture decodePgm(std::string_view rest, int channels) {
    const bool plain = rest[1] == '2';
    rest.remove_prefix(2);
    Picture picture{.shape = {takePgmNumber(rest), takePgmNumber(rest)}};
    const std::uint64_t white = takePgmNumber(rest);
    const std::uint64_t count = product(picture.shape);
    const std::size_t width = white > 255 && !plain ? 2 : 1;
    if (white == 0 || white > 65535 || count == 0 || rest.empty() || count > (rest.size() - 1) / width)
        refuse("The picture is damaged or cut short.");
    picture.white = static_cast<unsigned>(white);
    const auto byteAt = [&](std::size_t index) { return static_cast<unsigned char>(rest[1 + index]); };
    for (std::uint64_t pixel = 0; pixel < count; ++pixel) {
        const std::uint64_t grey = plain        ? takePgmNumber(rest)
                                   : width == 2 ? byteAt(2 * pixel) * 256 + byteAt(2 * pixel + 1)
                                                : byteAt(pixel);
        if (grey > white)
            refuse("A pixel is {}, though the picture's greatest value is {}.", grey, white);
        for (int channel = 0; channel < channels; ++channel)
            picture.samples.push_back(channels % 2 == 0 && channel == channels - 1 ? white : grey);
    }
    return picture;
}

Picture decode(std::string_view bytes, int channels) {
    if (bytes.starts_with("P2") || bytes.starts_with("P5"))
        return decodePgm(bytes, channels);
    if ((!bytes.starts_with("\x89PNG") && !bytes.starts_with("\xFF\xD8")) || bytes.size() > INT_MAX)
        refuse("It is not a PNG, JPEG or PGM picture.");
    const auto* data = reinterpret_cast<const stbi_uc*>(bytes.data());
    const auto size = static_cast<int>(bytes.size());
    const bool deep = stbi_is_16_bit_from_memory(data, size);
    int width = 0;
    int height = 0;
    int stored = 0;
    const std::unique_ptr<stbi_us, decltype(&stbi_image_free)> pixels(
        stbi_load_16_from_memory(data, size, &width, &height, &stored, channels), stbi_image_free);
    if (!pixels)
        refuse("The picture cannot be decoded: {}.", stbi_failure_reason());
    Picture picture{
        {static_cast<std::uint64_t>(width), static_cast<std::uint64_t>(height)}, deep ? 65535U : 255U, stored > 2};
    picture.samples.assign(pixels.get(), pixels.get() + product(picture.shape) * channels);
    for (std::uint16_t& sample : picture.samples)
        sample >>= deep ? 0 : 8;
    return picture;
}

std::string eightBitSamples(const Elements& elements) {
    const Scalar scalar = elements.layout().fields().front().scalar;
    const Bytes values = withoutPadding(elements.layout(), elements.read({0, elements.count()}));
    std::string samples(values.size() / sizeOf(scalar), '\0');
    for (std::size_t index = 0; index < samples.size(); ++index) {
        const Number value = Number::load(scalar, &values[index * sizeOf(scalar)]);
        const double level = isFloating(scalar) ? std::round(value.real() * 255) : value.real();
        if (!(level >= 0 && level <= 255))
            refuse("Element {} holds {}, but a picture takes {}. Save it as .npy to keep every value.",
                   index / elements.layout().fields().size(), value.text(), isFloating(scalar) ? "0 to 1" : "0 to 255");
        samples[index] = static_cast<char>(static_cast<unsigned char>(level));
    }
    return samples;
}

} // namespace

DataFile readPicture(std::string_view bytes, const Layout& layout) {
    const int channels = channelsFor(layout);
    const Picture picture = decode(bytes, channels);
    const Scalar scalar = layout.fields().front().scalar;
    Bytes packed(picture.samples.size() * sizeOf(scalar));
    if (!isFloating(scalar))
        Number::whole(std::ranges::max(picture.samples)).store(scalar, packed.data()); // Refuses if it does not fit.
    visitScalar(scalar, [&]<class T>(T) {
        const double white = isFloating(scalar) ? picture.white : 1;
        for (std::size_t index = 0; index < picture.samples.size(); ++index)
            storeAs(roundedTo<T>(picture.samples[index] / white), &packed[index * sizeof(T)]);
    });
    DataFile file{std::make_shared<StoredElements>(layout, picture.shape, withPadding(layout, std::move(packed)))};
    if (picture.inColour && channels < 3)
        file.notes.push_back(fmt::format("The colours were turned to grey, to fit {}.", layout.type().name));
    return file;
}

void writePicture(OutputFile& file, const Elements& elements, std::string_view ending) {
    const int channels = channelsFor(elements.layout());
    if (elements.shape().size() != 2 || std::ranges::max(elements.shape()) > 65535 || elements.count() > (1 << 28))
        refuse("A picture needs a width and a height, of 65535 at most; this buffer's shape is {}.",
               describe(elements.shape()));
    if (ending == ".pgm" && channels != 1)
        refuse("PGM holds one channel, and this buffer has {}. Save it as .png.", channels);
    const auto width = static_cast<int>(elements.shape()[0]);
    const auto height = static_cast<int>(elements.shape()[1]);
    const std::string samples = eightBitSamples(elements);
    if (ending == ".pgm")
        return file.write(fmt::format("P5\n{} {}\n255\n", width, height) + samples);

    std::string encoded;
    const auto collect = [](void* into, void* data, int size) {
        static_cast<std::string*>(into)->append(static_cast<const char*>(data), size);
    };
    if (!(ending == ".png" ? stbi_write_png_to_func(collect, &encoded, width, height, channels, samples.data(), 0)
                           : stbi_write_jpg_to_func(collect, &encoded, width, height, channels, samples.data(), 95)))
        refuse("The picture cannot be encoded.");
    file.write(encoded);
}

} // namespace kp
