#include "data/files/codecs.h"
#include "data/files/picture_file.h"

#include <array>

namespace kp {
namespace {

bool isTurnedSideways(const Samples& picture) {
    return picture.orientation >= 5;
}

Sizes uprightShape(const Samples& picture) {
    Sizes shape = picture.shape;
    if (isTurnedSideways(picture))
        std::swap(shape[0], shape[1]);
    return shape;
}

template <class T>
T brightness(const std::array<T, 4>& pixel) {
    const double sum = (77 * static_cast<double>(pixel[0]) + 150 * static_cast<double>(pixel[1]) +
                        29 * static_cast<double>(pixel[2])) /
                       256;
    return pixel[0] == pixel[1] && pixel[1] == pixel[2] ? pixel[0] : roundedTo<T>(sum);
}

/// A decoded picture, upright and in the buffer's type. It is converted as it is read, to spare memory.
class PictureElements final : public Elements {
public:
    PictureElements(Samples picture, Layout layout)
        : Elements(std::move(layout), uprightShape(picture)), m_picture(std::move(picture)) {}

    void copy(Range range, std::byte* to) const override {
        const std::size_t lanes = layout().fields().size();
        Bytes arranged(range.count * lanes * sizeOf(m_picture.scalar));
        visitScalar(m_picture.scalar, [&]<class T>(T) { arrange<T>(range, arranged.data()); });
        Bytes packed(range.count * packedSize(layout()));
        convertSamples(m_picture, arranged.data(), range.count * lanes, layout().fields()[0].scalar, packed.data());
        std::ranges::copy(withPadding(layout(), std::move(packed)), to);
    }

private:
    /// Where the file keeps a pixel of the upright picture.
    std::uint64_t storedIndex(std::uint64_t index) const {
        const int orientation = m_picture.orientation;
        if (orientation == 1)
            return index;
        std::uint64_t x = index % shape()[0];
        std::uint64_t y = index / shape()[0] % shape()[1];
        if (isTurnedSideways(m_picture))
            std::swap(x, y);
        const std::uint64_t width = m_picture.shape[0];
        const std::uint64_t height = m_picture.shape[1];
        if (orientation == 2 || orientation == 3 || orientation == 7 || orientation == 8)
            x = width - 1 - x;
        if (orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7)
            y = height - 1 - y;
        return index - index % (width * height) + y * width + x;
    }

    /// Gives each pixel as many channels as the buffer has lanes.
    template <class T>
    void arrange(Range range, std::byte* to) const {
        const std::size_t channels = m_picture.channels;
        const std::size_t lanes = layout().fields().size();
        const T opaque = roundedTo<T>(m_picture.fullScale);
        for (std::uint64_t index = range.first; index < range.end(); ++index) {
            const std::byte* from = &m_picture.bytes[storedIndex(index) * channels * sizeof(T)];
            const auto channel = [&](std::size_t number) { return loadAs<T>(from + number * sizeof(T)); };
            std::array<T, 4> pixel{channel(0), channel(channels < 3 ? 0 : 1), channel(channels < 3 ? 0 : 2),
                                   channels % 2 == 0 ? channel(channels - 1) : opaque};
            if (lanes < 3)
                pixel = {brightness(pixel), pixel[3]};
            for (std::size_t lane = 0; lane < lanes; ++lane, to += sizeof(T))
                storeAs(pixel[lane], to);
        }
    }

    Samples m_picture;
};

} // namespace

DataFile readPicture(const Path& path, PictureCodec codec, const Layout& layout) {
    requirePixelType(layout);
    const bool wantsGrey = layout.fields().size() < 3;
    const auto read = [=, whole = resolvedPath(path)](Decode part) {
        return codecs().readPicture(whole, codec, part, wantsGrey);
    };
    const Samples header = read(Decode::Header);
    if (header.channels > 4)
        refuse("Its pixels have {} channels, and a picture may have four. Save it as .npy.", header.channels);
    DataFile file{decodedLater(
        path, header, layout, uprightShape(header), [read] { return read(Decode::Everything); },
        [layout](Samples picture) { return std::make_shared<PictureElements>(std::move(picture), layout); })};
    if (header.inColour && wantsGrey)
        file.notes.push_back(fmt::format("The colours were turned to grey, to fit {}.", layout.type().name));
    if (codec == PictureCodec::Gif)
        file.notes.emplace_back("A GIF gives only its first frame.");
    return file;
}

void requirePixelType(const Layout& layout) {
    if (layout.fields().size() > 4 || !layout.isUniform())
        refuse("A pixel has one to four channels of one type, so {} cannot be one.", layout.type().name);
}

} // namespace kp
