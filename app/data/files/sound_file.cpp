#include "data/files/sound_file.h"

#include "base/lists.h"
#include "data/files/codecs.h"

#include <array>

namespace kp {
namespace {

std::uint64_t soundChannels(const Layout& layout, const Sizes& shape) {
    return layout.fields().size() * (shape.size() > 1 ? shape[0] : 1);
}

} // namespace

SharedElements readSound(const Path& path, const Layout& layout) {
    if (!layout.isUniform())
        refuse("A sound's samples are all of one type, and the fields of {} are not.", layout.type().name);
    const auto read = [whole = resolvedPath(path)](Decode part) { return codecs().readSound(whole, part); };
    const Samples header = read(Decode::Header);
    const Sizes shape = shapeOfElements({header.channels, header.shape[0]}, layout);
    const auto convert = [layout, shape](const Samples& sound) {
        Bytes packed(product(shape) * packedSize(layout));
        convertSamples(sound, sound.bytes.get(), sound.shape[0] * sound.channels, layout.fields()[0].scalar,
                       packed.data());
        return std::make_shared<StoredElements>(layout, shape, withPadding(layout, std::move(packed)));
    };
    return decodedLater(
        path, header, layout, shape, [read] { return read(Decode::Everything); }, convert);
}

void requireSoundShape(const Layout& layout, const Sizes& shape) {
    const std::array scalars{Scalar::UChar, Scalar::Short, Scalar::Int, Scalar::Float, Scalar::Double};
    if (!layout.isUniform() || !contains(scalars, layout.fields()[0].scalar))
        refuse("WAV holds uchar, short, int, float or double, and not {}.", layout.type().name);
    if (shape.size() > 2 || soundChannels(layout, shape) > 64)
        refuse("A sound's shape is [frames] or [channels, frames], with 64 channels at most; this buffer is {}.",
               describe(layout.type(), shape));
    if (product({product(shape), packedSize(layout)}) > 0xFFFF0000)
        refuse("WAV holds less than 4 GiB. Save it as .npy.");
}

Strings writeSound(OutputFile& file, const Elements& elements, const std::vector<Path>& inputs) {
    const Layout& layout = elements.layout();
    const auto model = std::ranges::find(inputs, FileKind::Sound, fileKindOf);
    Samples sound{.shape = {elements.shape().back()},
                  .channels = soundChannels(layout, elements.shape()),
                  .scalar = layout.fields()[0].scalar,
                  .rate = model == inputs.end() ? 44100 : codecs().readSound(*model, Decode::Header).rate};
    sound.allocate();
    std::ranges::copy(withoutPadding(layout, elements.read({0, elements.count()})), sound.bytes.get());
    codecs().writeSound(file, sound);
    return {fmt::format("Its rate is {} Hz, {}.", sound.rate,
                        model == inputs.end() ? "since no input is a sound" : "as in " + model->filename().string())};
}

} // namespace kp
