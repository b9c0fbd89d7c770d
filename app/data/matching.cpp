#include "data/matching.h"

#include "base/lists.h"
#include "base/parallel.h"
#include "data/number_text.h"
#include "data/rounding.h"
#include "data/vectorised.h"

#include <array>
#include <atomic>
#include <bit>
#include <cmath>
#include <map>
#include <mutex>
#include <numeric>

namespace kp {
namespace {

enum class Verdict { Match, Forgiven, Mismatch };

struct Errors {
    double absolute = 0;
    std::uint64_t ulp = 0;
};

/// Numbers a type's values in order, modulo 2^64, so that a difference counts the steps between two.
template <class T>
std::uint64_t rankOf(T value) {
    if constexpr (std::is_integral_v<T>) {
        return static_cast<std::uint64_t>(value); // NOLINT(bugprone-signed-char-misuse): it is a number
    } else {
        using Bits = std::conditional_t<sizeof(T) == 2, std::int16_t,
                                        std::conditional_t<sizeof(T) == 4, std::int32_t, std::int64_t>>;
        const auto bits = loadAs<Bits>(reinterpret_cast<const std::byte*>(&value));
        return bits < 0 ? -(bits & std::numeric_limits<Bits>::max()) : bits;
    }
}

template <class T>
Errors errorsOf(T got, T wanted) {
    const std::uint64_t steps = rankOf(got) - rankOf(wanted);
    const std::uint64_t ulp = got < wanted ? -steps : steps;
    if constexpr (std::is_integral_v<T>)
        return {static_cast<double>(ulp), ulp};
    else
        return {std::abs(static_cast<double>(got) - static_cast<double>(wanted)), ulp};
}

double relativeError(const Errors& errors, double magnitude) {
    return errors.absolute / (errors.absolute > 0 ? magnitude : 1);
}

/// A tolerance for one lane. A limit that does not apply is zero, which only equal values meet.
struct Limits {
    double atol = 0;
    double rtol = 0;
    std::uint64_t ulp = 0;
    double forgiven = 0;

    bool isNear(const Errors& errors, double magnitude) const {
        return (errors.absolute <= atol + rtol * magnitude) | (errors.ulp <= ulp);
    }
    bool forgives(const Errors& errors) const { return errors.absolute <= forgiven; }
};

Limits limitsOf(Scalar scalar, const Tolerance& tolerance, double typical) {
    if (!tolerance.isDefault())
        return {tolerance.atol.value_or(0), tolerance.rtol.value_or(0), tolerance.ulp.value_or(0)};
    const double ratio = defaultRatioOf(scalar);
    return {.rtol = ratio, .forgiven = ratio * typical};
}

void keepWorst(WorstError& worst, const WorstError& other) {
    if (other.size > worst.size || (other.size == worst.size && other.element < worst.element))
        worst = other;
}

void merge(MatchResult& total, const MatchResult& part) {
    total.mismatches += part.mismatches;
    total.forgiven += part.forgiven;
    if (part.first && (!total.first || part.first->element < total.first->element))
        total.first = part.first;
    keepWorst(total.absolute, part.absolute);
    keepWorst(total.relative, part.relative);
    keepWorst(total.ulp, part.ulp);
}

/// Compares one value that is not bit for bit the same, and records its errors.
template <class T>
Verdict compare(T got, T wanted, std::uint64_t element, const Limits& limits, MatchResult& result) {
    const auto realGot = static_cast<double>(got);
    const auto realWanted = static_cast<double>(wanted);
    if (!std::isfinite(realGot) || !std::isfinite(realWanted)) {
        if (std::isnan(realGot) && std::isnan(realWanted))
            return Verdict::Match;
        for (WorstError* worst : {&result.absolute, &result.relative, &result.ulp})
            keepWorst(*worst, {INFINITY, element});
        return Verdict::Mismatch;
    }
    const Errors errors = errorsOf(got, wanted);
    const double magnitude = std::abs(realWanted);
    keepWorst(result.absolute, {errors.absolute, element});
    keepWorst(result.ulp, {static_cast<double>(errors.ulp), element});
    keepWorst(result.relative, {relativeError(errors, magnitude), element});
    if (limits.isNear(errors, magnitude))
        return Verdict::Match;
    return limits.forgives(errors) ? Verdict::Forgiven : Verdict::Mismatch;
}

constexpr std::size_t runLength = 256;

/// One kind of error for each value of a run, as integers in the errors' order, and the greatest of them.
struct alignas(64) RunErrors {
    std::array<std::uint64_t, runLength> each;
    std::uint64_t greatest;

    void keepIfWorst(WorstError& worst, double size, std::uint64_t first) const {
        if (size > worst.size)
            worst = {size, first + (std::ranges::find(each, greatest) - each.begin())};
    }
};

/// As compare() for each value of a run, in vector code. It does nothing, and returns false, if a value is not finite
/// or the first mismatch, which needs describing, is here.
template <class T>
bool compareRun(const std::byte* got, const std::byte* wanted, std::size_t stride, Range run, Limits limits,
                MatchResult& result) {
    RunErrors absolute; // NOLINT: filled below, as are the next two
    RunErrors relative; // NOLINT
    RunErrors ulp;      // NOLINT
    const auto [special, far, mismatches] =
        vectorised<T>(stride, [=, absolute = &absolute, relative = &relative, ulp = &ulp](auto step) {
            std::array<std::uint64_t, 3> counts{};
            std::array<std::uint64_t, 3> greatest{};
            for (std::size_t k = 0; k < run.count; ++k) {
                const T a = loadAs<T>(got + k * step);
                const T b = loadAs<T>(wanted + k * step);
                const Errors errors = errorsOf(a, b);
                const double magnitude = std::abs(static_cast<double>(b));
                const bool isFar = !limits.isNear(errors, magnitude);
                counts[0] += !(errors.absolute < INFINITY);
                counts[1] += isFar;
                counts[2] += isFar & !limits.forgives(errors);
                const auto absoluteBits = std::bit_cast<std::uint64_t>(errors.absolute);
                const auto relativeBits = std::bit_cast<std::uint64_t>(relativeError(errors, magnitude));
                absolute->each[k] = absoluteBits;
                relative->each[k] = relativeBits;
                ulp->each[k] = errors.ulp;
                greatest = {std::max(greatest[0], absoluteBits), std::max(greatest[1], relativeBits),
                            std::max(greatest[2], errors.ulp)};
            }
            absolute->greatest = greatest[0];
            relative->greatest = greatest[1];
            ulp->greatest = greatest[2];
            return counts;
        });
    if (special > 0 || (mismatches > 0 && result.mismatches == 0))
        return false;
    result.mismatches += mismatches;
    result.forgiven += far - mismatches;
    absolute.keepIfWorst(result.absolute, std::bit_cast<double>(absolute.greatest), run.first);
    relative.keepIfWorst(result.relative, std::bit_cast<double>(relative.greatest), run.first);
    ulp.keepIfWorst(result.ulp, static_cast<double>(ulp.greatest), run.first);
    return true;
}

/// How many values have each binary exponent.
using Exponents = std::map<int, std::uint64_t>;

template <class T>
Exponents exponentsOf(const std::byte* first, std::uint64_t count, std::size_t stride) {
    constexpr int bias = 1100;
    // Neighbours mostly share an exponent, and would wait for each other at a single counter.
    std::array<std::array<std::uint32_t, 4>, 2 * bias> counts{};
    for (std::uint64_t k = 0; k < count; ++k) {
        const auto value = static_cast<double>(loadAs<T>(first + k * stride));
        if (const std::uint64_t biased = std::bit_cast<std::uint64_t>(value) >> 52 & 0x7FF; biased - 1 < 0x7FE)
            ++counts[biased - 1023 + bias][k % 4];
        else if (value != 0 && std::isfinite(value))
            ++counts[std::ilogb(value) + bias][0];
    }
    Exponents exponents;
    for (int index = 0; index < 2 * bias; ++index)
        if (const std::uint32_t found = std::reduce(counts[index].begin(), counts[index].end()); found != 0)
            exponents[index - bias] = found;
    return exponents;
}

std::vector<Exponents> exponentsByField(const Elements& elements) {
    const std::vector<Field>& fields = elements.layout().fields();
    const std::vector<Range> pieces = elements.pieces();
    std::vector<Exponents> exponents(fields.size());
    std::mutex mutex;
    parallelFor(pieces.size(), [&](std::uint64_t index) {
        const Piece piece(elements, pieces[index]);
        for (std::size_t lane = 0; lane < fields.size(); ++lane) {
            const Exponents found = visitScalar(fields[lane].scalar, [&]<class T>(T) {
                return exponentsOf<T>(piece.data() + fields[lane].offset, pieces[index].count,
                                      elements.layout().size());
            });
            const std::lock_guard lock(mutex);
            for (const auto& [exponent, count] : found)
                exponents[lane][exponent] += count;
        }
    });
    return exponents;
}

/// At most 1, or large values would forgive any error in small ones.
double typicalValueOf(const Exponents& exponents) {
    std::uint64_t total = 0;
    for (const auto& [exponent, count] : exponents)
        total += count;
    std::uint64_t seen = 0;
    for (const auto& [exponent, count] : exponents)
        if (seen += count; 2 * seen >= total)
            return std::ldexp(1.0, std::min(exponent, 0));
    return 0;
}

double largestValueOf(const Exponents& exponents) {
    return exponents.empty() ? 0 : std::ldexp(1.0, exponents.rbegin()->first);
}

bool mayForgive(const Tolerance& tolerance, const Layout& layout) {
    return tolerance.isDefault() && layout.hasFloats();
}

} // namespace

Matcher::Matcher(const Elements& got, const Elements& wanted, Tolerance tolerance)
    : m_got(got), m_wanted(wanted), m_tolerance(tolerance), m_typical(got.layout().fields().size()) {
    m_result = matchAll();
    // Typical values only ever forgive, so a result that matches without them is spared the pass that finds them.
    if (m_result.mismatches == 0 || !got.layout().hasFloats() || m_tolerance == Tolerance{.ulp = 0})
        return;
    const std::vector<Exponents> exponents = exponentsByField(wanted);
    if (m_tolerance.isDefault()) {
        m_typical = mapped(exponents, typicalValueOf);
        m_result = matchAll();
    }
    if (m_result.mismatches > 0)
        m_result.rounding = toleranceForRounding(got, wanted, mapped(exponents, largestValueOf));
}

MatchResult Matcher::matchAll() const {
    const std::vector<Range> pieces = m_got.pieces();
    MatchResult total{.values = m_got.count() * m_typical.size()};
    std::mutex mutex;
    // A first pass that a second will follow need only find one mismatch.
    const bool endsAtMismatch = m_result.mismatches == 0 && mayForgive(m_tolerance, m_got.layout());
    std::atomic<bool> hasEnded = false;
    parallelFor(pieces.size(), [&](std::uint64_t index) {
        if (hasEnded)
            return;
        const MatchResult part = matchPiece(pieces[index], nullptr);
        if (endsAtMismatch && part.mismatches > 0)
            hasEnded = true;
        const std::lock_guard lock(mutex);
        merge(total, part);
    });
    return total;
}

MatchResult Matcher::matchPiece(Range range, std::byte* flags) const {
    const Piece got(m_got, range);
    const Piece wanted(m_wanted, range);
    const std::size_t stride = m_got.layout().size();
    MatchResult total;
    if (std::memcmp(got.data(), wanted.data(), range.count * stride) == 0)
        return total;
    const std::vector<Field>& fields = m_got.layout().fields();
    for (std::size_t lane = 0; lane < fields.size(); ++lane) {
        const Field& field = fields[lane];
        MatchResult result;
        visitScalar(field.scalar, [&]<class T>(T) {
            const Limits limits = limitsOf(field.scalar, m_tolerance, m_typical[lane]);
            for (const Range& run : cut(range, runLength)) {
                const std::byte* a = got.data() + (run.first - range.first) * stride + field.offset;
                const std::byte* b = wanted.data() + (run.first - range.first) * stride + field.offset;
                if (!flags && compareRun<T>(a, b, stride, run, limits, result))
                    continue;
                for (std::uint64_t element = run.first; element < run.end(); ++element, a += stride, b += stride) {
                    if (std::memcmp(a, b, sizeof(T)) == 0)
                        continue;
                    const Verdict verdict = compare(loadAs<T>(a), loadAs<T>(b), element, limits, result);
                    result.forgiven += verdict == Verdict::Forgiven;
                    if (verdict != Verdict::Mismatch)
                        continue;
                    if (result.mismatches++ == 0)
                        result.first = {element, lane, decimalText(field.scalar, a), decimalText(field.scalar, b)};
                    if (flags)
                        flags[(element - range.first) * fields.size() + lane] = std::byte{1};
                }
            }
        });
        merge(total, result);
    }
    return total;
}

Bytes Matcher::mismatchFlags(Range range) const {
    Bytes flags(range.count * m_typical.size());
    if (m_result.mismatches > 0)
        matchPiece(range, flags.data());
    return flags;
}

std::optional<std::uint64_t> Matcher::find(std::uint64_t from, Direction direction) const {
    if (m_result.mismatches == 0)
        return std::nullopt;
    const bool forwards = direction == Direction::Forwards;
    const std::uint64_t split = std::min(m_got.count(), from + forwards);
    std::vector<Range> pieces = m_got.pieces({split, m_got.count() - split});
    std::ranges::copy(m_got.pieces({0, split}), std::back_inserter(pieces));
    if (!forwards)
        std::ranges::reverse(pieces);
    for (const Range& piece : pieces) {
        const Bytes flags = mismatchFlags(piece);
        const std::size_t at = forwards ? asText(flags).find('\1') : asText(flags).rfind('\1');
        if (at != std::string_view::npos)
            return piece.first + at / m_typical.size();
    }
    return std::nullopt;
}

} // namespace kp
