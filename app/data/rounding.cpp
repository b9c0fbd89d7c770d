#include "data/rounding.h"

#include "base/parallel.h"

#include <atomic>
#include <cmath>
#include <mutex>

namespace kp {
namespace {

/// The relative error that a long sum can gather. For double, that of wanted values which were worked out in float.
double widestRoundingOf(Scalar scalar) {
    return scalar == Scalar::Double ? 1e-6 : 2e-2;
}

/// The greatest differences in one field, by what could explain them.
struct RoundingErrors {
    double noise = 0;    ///< Absolute, among values that are nearly right.
    double relative = 0; ///< Among errors that are too large to be left over from cancellation.
    double leftover = 0; ///< Absolute, among errors that are tiny beside the largest value, but not beside their own.
    double leftoverRelative = 0;

    void add(const RoundingErrors& other) {
        noise = std::max(noise, other.noise);
        relative = std::max(relative, other.relative);
        leftover = std::max(leftover, other.leftover);
        leftoverRelative = std::max(leftoverRelative, other.leftoverRelative);
    }

    /// False if rounding cannot explain the difference.
    bool add(Scalar scalar, double got, double wanted, double largest) {
        if (got == wanted || (std::isnan(got) && std::isnan(wanted)))
            return true;
        const double ratio = defaultRatioOf(scalar);
        const double error = std::abs(got - wanted);
        const double share = error / std::abs(wanted);
        if (share <= ratio) {
            add({.noise = error});
            return true;
        }
        if (error <= ratio * (largest > 0 ? largest : 1)) {
            add({.leftover = error, .leftoverRelative = share});
            return true;
        }
        add({.noise = error, .relative = share});
        return share <= widestRoundingOf(scalar);
    }

    /// Large values that are exact, such as markers for "none", are no sign that a small one's error came from them.
    bool isLeftoverPlausible(Scalar scalar) const {
        return leftover <= std::max(10 * defaultRatioOf(scalar), 8 * noise);
    }
};

bool addErrors(RoundingErrors& errors, const Field& field, const std::byte* got, const std::byte* wanted,
               std::size_t bytes, std::size_t stride, double largest) {
    return visitScalar(field.scalar, [&]<class T>(T) {
        for (std::size_t at = field.offset; at < bytes; at += stride) {
            const T a = loadAs<T>(got + at);
            const T b = loadAs<T>(wanted + at);
            if (std::is_integral_v<T>
                    ? a != b
                    : !errors.add(field.scalar, static_cast<double>(a), static_cast<double>(b), largest))
                return false;
        }
        return true;
    });
}

/// For each field; nothing if a difference is not rounding. It ends at the first such, so wrong results cost little.
std::optional<std::vector<RoundingErrors>> roundingErrorsOf(const Elements& got, const Elements& wanted,
                                                            const std::vector<double>& largest) {
    const std::vector<Field>& fields = got.layout().fields();
    const std::size_t stride = got.layout().size();
    const std::vector<Range> pieces = got.pieces();
    std::vector<RoundingErrors> total(fields.size());
    std::atomic<bool> isRounding = true;
    std::mutex mutex;
    parallelFor(pieces.size(), [&](std::uint64_t index) {
        if (!isRounding)
            return;
        const Piece a(got, pieces[index]);
        const Piece b(wanted, pieces[index]);
        for (std::size_t lane = 0; lane < fields.size() && isRounding; ++lane) {
            RoundingErrors errors;
            if (!addErrors(errors, fields[lane], a.data(), b.data(), pieces[index].count * stride, stride,
                           largest[lane]))
                isRounding = false;
            const std::lock_guard lock(mutex);
            total[lane].add(errors);
        }
    });
    return isRounding ? std::optional(total) : std::nullopt;
}

/// The least of 1, 2 and 5 times a power of ten that is clearly above a positive number.
double roundNumberAbove(double value) {
    const double power = std::pow(10.0, std::floor(std::log10(std::max(value, 1e-300))));
    for (const double factor : {2, 5, 10})
        if (factor * power > 1.001 * value)
            return factor * power;
    return 20 * power;
}

} // namespace

std::optional<Tolerance> toleranceForRounding(const Elements& got, const Elements& wanted,
                                              const std::vector<double>& largest) {
    const auto errors = roundingErrorsOf(got, wanted, largest);
    if (!errors)
        return std::nullopt;
    double rtol = 0;
    double atol = 0;
    for (std::size_t lane = 0; lane < errors->size(); ++lane) {
        const RoundingErrors& own = (*errors)[lane];
        const Scalar scalar = got.layout().fields()[lane].scalar;
        const double ratio = defaultRatioOf(scalar);
        double relative = own.relative;
        // One number serves if it can stay small, or if cancellation is not a likely cause.
        if (own.leftoverRelative <= std::max(relative, 10 * ratio) || !own.isLeftoverPlausible(scalar))
            relative = std::max(relative, own.leftoverRelative);
        else
            atol = std::max(atol, roundNumberAbove(own.leftover));
        if (relative > widestRoundingOf(scalar))
            return std::nullopt;
        rtol = std::max(rtol, relative > 0 ? roundNumberAbove(relative) : ratio);
    }
    return Tolerance{.rtol = rtol, .atol = atol > 0 ? std::optional(atol) : std::nullopt};
}

} // namespace kp
