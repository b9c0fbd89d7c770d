#include "data/files/codecs.h"

#include "base/process.h"
#include "base/system.h"

namespace kp {
namespace {

template <class From, class To>
void convertEach(const Samples& kind, const std::byte* from, std::size_t count, Scalar target, std::byte* to) {
    for (const std::byte* end = from + count * sizeof(From); from != end; from += sizeof(From), to += sizeof(To)) {
        const auto value = loadAs<From>(from);
        if constexpr (std::is_integral_v<From> && std::is_integral_v<To>) {
            if (std::in_range<To>(value)) {
                storeAs(static_cast<To>(value), to);
                continue;
            }
        } else if constexpr (std::is_integral_v<From>) {
            if (kind.fullScale != 1) {
                storeAs(roundedTo<To>((static_cast<double>(value) - kind.silence) / kind.fullScale), to);
                continue;
            }
        }
        Number::load(kind.scalar, from).store(target, to); // Refuses what does not fit.
    }
}

} // namespace

void Samples::allocate() {
    requireRoomToUnpack(byteSize());
    bytes = std::make_unique_for_overwrite<std::byte[]>(byteSize());
}

const Codecs& codecs() {
    static const Codecs* const loaded = reinterpret_cast<const Codecs* (*)()>(
        functionInModule(programFolder().parent_path() / "lib/libkernelpad-codecs.so", "kernelpadCodecs"))();
    return *loaded;
}

SharedElements decodedLater(const Path& path, const Samples& header, Layout layout, Sizes shape,
                            std::function<Samples()> decode, std::function<SharedElements(Samples)> convert) {
    if (header.byteSize() == 0)
        refuse("It holds no samples.");
    requireRoomToUnpack(header.byteSize());
    return deferredElements(path.filename(), std::move(layout), std::move(shape),
                            [decode = std::move(decode), convert = std::move(convert),
                             promised = std::tuple(header.shape, header.channels, header.orientation)] {
                                Samples samples = decode();
                                if (std::tie(samples.shape, samples.channels, samples.orientation) != promised)
                                    refuse("The file changed while it was being read. Run again.");
                                return convert(std::move(samples));
                            });
}

void convertSamples(const Samples& kind, const std::byte* from, std::size_t count, Scalar target, std::byte* to) {
    if (kind.scalar == target) {
        std::memcpy(to, from, count * sizeOf(target));
        return;
    }
    visitScalar(kind.scalar, [&]<class From>(From) {
        visitScalar(target, [&]<class To>(To) { convertEach<From, To>(kind, from, count, target, to); });
    });
}

} // namespace kp
