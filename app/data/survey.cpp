#include "data/survey.h"

#include "base/lists.h"
#include "base/parallel.h"

#include <atomic>
#include <cmath>

namespace kp {
namespace {

constexpr std::uint64_t surveyedRuns = 16;

struct ValueCensus {
    std::atomic<bool> hasNonZero = false;
    std::atomic<bool> varies = false;
    std::atomic<std::uint64_t> changed = 0;
    std::atomic<std::uint64_t> madeNotFinite = 0;

    /// `model` is the first element of all.
    void add(const Layout& layout, std::uint64_t count, const std::byte* values, const std::byte* start,
             const std::byte* model) {
        const std::size_t size = count * layout.size();
        if (hasNonZero && varies && std::memcmp(values, start, size) == 0)
            return;
        for (const Field& field : layout.fields())
            visitScalar(field.scalar, [&]<class T>(T) {
                bool isNonZero = false;
                bool isVaried = false;
                std::uint64_t changes = 0;
                std::uint64_t specials = 0;
                for (std::size_t at = field.offset; at < size; at += layout.size()) {
                    const auto value = static_cast<double>(loadAs<T>(values + at));
                    const bool isChanged = std::memcmp(values + at, start + at, sizeof(T)) != 0;
                    isNonZero |= value != 0;
                    isVaried |= std::memcmp(values + at, model + field.offset, sizeof(T)) != 0;
                    changes += isChanged;
                    specials += isChanged & !std::isfinite(value);
                }
                if (isNonZero)
                    hasNonZero = true;
                if (isVaried)
                    varies = true;
                changed += changes;
                madeNotFinite += specials;
            });
    }
};

Survey surveyInFull(const Elements& values, const Elements& start, const Tolerance& tolerance) {
    const Bytes model = values.read({0, 1});
    const std::vector<Range> pieces = values.pieces();
    ValueCensus census;
    parallelFor(pieces.size(), [&](std::uint64_t index) {
        const Range& range = pieces[index];
        census.add(values.layout(), range.count, Piece(values, range).data(), Piece(start, range).data(), model.data());
    });
    const bool isChanged = census.changed > 0;
    if (!census.hasNonZero)
        return {isChanged, Weakness::Zeros};
    if (2 * census.madeNotFinite > census.changed)
        return {isChanged, Weakness::NotFinite};
    if (!isChanged || Matcher(start, values, tolerance).result().mismatches == 0)
        return {isChanged, Weakness::AsStarted};
    return {isChanged, census.varies || values.count() == 1 ? Weakness::None : Weakness::Uniform};
}

StoredElements spreadRunsOf(const Elements& values, std::uint64_t runLength) {
    Bytes bytes;
    for (std::uint64_t run = 0; run < surveyedRuns; ++run)
        append(bytes, values.read({(values.count() - runLength) / (surveyedRuns - 1) * run, runLength}));
    return {values.layout(), {surveyedRuns * runLength}, std::move(bytes)};
}

} // namespace

Survey surveyOf(const Elements& values, const Elements& start, const Tolerance& tolerance) {
    const std::uint64_t runLength = std::max<std::uint64_t>(1, 1024 / values.layout().size());
    if (values.count() > 4 * surveyedRuns * runLength) {
        const Survey sample = surveyInFull(spreadRunsOf(values, runLength), spreadRunsOf(start, runLength), tolerance);
        if (sample.weakness == Weakness::None)
            return sample;
    }
    return surveyInFull(values, start, tolerance);
}

std::string fingerprintOf(const Elements& values) {
    const std::vector<Range> pieces = values.pieces();
    Strings digests(pieces.size());
    parallelFor(pieces.size(), [&](std::uint64_t index) {
        const Piece piece(values, pieces[index]);
        digests[index] = digest(asText({piece.data(), pieces[index].count * values.layout().size()}));
    });
    return digest(join(digests, ""));
}

} // namespace kp
