#include "data/matching.h"

#include "base/parallel.h"
#include "data/number_text.h"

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

/// Numbers a type's values in order, so that a difference counts the steps between two.
template <class T>
Wide rankOf(T value) {
    if constexpr (std::is_integral_v<T>) {
        return value;
    } else {
        std::uint64_t bits = 0;
        std::memcpy(&bits, &value, sizeof value);
        constexpr std::uint64_t sign = std::uint64_t{1} << (8 * sizeof(T) - 1);
        return bits & sign ? -Wide{bits ^ sign} : Wide{bits};
    }
}

template <class T>
Errors errorsOf(T got, T wanted) {
    const Wide steps = rankOf(got) - rankOf(wanted);
    const auto ulp = static_cast<std::uint64_t>(steps < 0 ? -steps : steps);
    if constexpr (std::is_integral_v<T>)
        return {static_cast<double>(ulp), ulp};
    else
        return {std::abs(static_cast<double>(got) - static_cast<double>(wanted)), ulp};
}

template <class T>
Verdict judge(const Errors& errors, double magnitude, double typical, const Tolerance& tolerance) {
    if (!tolerance.isDefault()) {
        const bool nearInValue = (tolerance.rtol || tolerance.atol) &&
                                 errors.absolute <= tolerance.atol.value_or(0) + tolerance.rtol.value_or(0) * magnitude;
        return nearInValue || (tolerance.ulp && errors.ulp <= *tolerance.ulp) ? Verdict::Match : Verdict::Mismatch;
    }
    constexpr double ratio = std::is_integral_v<T> ? 0 : sizeof(T) == 2 ? 1e-3 : sizeof(T) == 4 ? 1e-5 : 1e-12;
    return errors.absolute <= ratio * magnitude ? Verdict::Match
           : errors.absolute <= ratio * typical ? Verdict::Forgiven
                                                : Verdict::Mismatch;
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
Verdict compare(T got, T wanted, std::uint64_t element, double typical, const Tolerance& tolerance,
                MatchResult& result) {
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
    if (errors.absolute > result.relative.size * magnitude)
        result.relative = {errors.absolute / magnitude, element};
    return judge<T>(errors, magnitude, typical, tolerance);
}

/// How many values have each binary exponent.
using Exponents = std::map<int, std::uint64_t>;

template <class T>
Exponents exponentsOf(const std::byte* first, std::uint64_t count, std::size_t stride) {
    constexpr int bias = 1100;
    std::array<std::uint32_t, 2 * bias> counts{};
    for (std::uint64_t k = 0; k < count; ++k) {
        const auto value = static_cast<double>(loadAs<T>(first + k * stride));
        if (std::isnormal(value))
            ++counts[(std::bit_cast<std::uint64_t>(value) >> 52 & 0x7FF) - 1023 + bias];
        else if (value != 0 && std::isfinite(value))
            ++counts[std::ilogb(value) + bias];
    }
    Exponents exponents;
    for (int index = 0; index < 2 * bias; ++index)
        if (counts[index] != 0)
            exponents[index - bias] = counts[index];
    return exponents;
}

double lowerMedianPower(const Exponents& exponents) {
    std::uint64_t total = 0;
    for (const auto& [exponent, count] : exponents)
        total += count;
    std::uint64_t seen = 0;
    for (const auto& [exponent, count] : exponents)
        if (seen += count; 2 * seen >= total)
            return std::ldexp(1.0, exponent);
    return 0;
}

} // namespace

Matcher::Matcher(const Elements& got, const Elements& wanted, Tolerance tolerance)
    : m_got(got), m_wanted(wanted), m_tolerance(tolerance), m_typical(got.layout().fields().size()) {
    m_result = matchAll();
    // Typical values only ever forgive, so a result that matches without them is spared the pass that finds them.
    if (m_result.mismatches == 0 || !m_tolerance.isDefault() ||
        std::ranges::none_of(got.layout().fields(), isFloating, &Field::scalar))
        return;
    m_typical = typicalValues();
    m_result = matchAll();
}

MatchResult Matcher::matchAll() const {
    const std::vector<Range> pieces = m_got.pieces();
    MatchResult total{.values = m_got.count() * m_typical.size()};
    std::mutex mutex;
    parallelFor(pieces.size(), [&](std::uint64_t index) {
        const MatchResult part = matchPiece(pieces[index], nullptr);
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
            for (std::uint64_t k = 0; k < range.count; ++k) {
                const std::byte* a = got.data() + k * stride + field.offset;
                const std::byte* b = wanted.data() + k * stride + field.offset;
                if (std::memcmp(a, b, sizeof(T)) == 0)
                    continue;
                const std::uint64_t element = range.first + k;
                const Verdict verdict =
                    compare(loadAs<T>(a), loadAs<T>(b), element, m_typical[lane], m_tolerance, result);
                result.forgiven += verdict == Verdict::Forgiven;
                if (verdict != Verdict::Mismatch)
                    continue;
                if (result.mismatches++ == 0)
                    result.first = {element, lane, decimalText(field.scalar, a), decimalText(field.scalar, b)};
                if (flags)
                    flags[k * fields.size() + lane] = std::byte{1};
            }
        });
        merge(total, result);
    }
    return total;
}

std::vector<double> Matcher::typicalValues() const {
    const std::vector<Field>& fields = m_wanted.layout().fields();
    const std::vector<Range> pieces = m_wanted.pieces();
    std::vector<Exponents> exponents(fields.size());
    std::mutex mutex;
    parallelFor(pieces.size(), [&](std::uint64_t index) {
        const Piece wanted(m_wanted, pieces[index]);
        for (std::size_t lane = 0; lane < fields.size(); ++lane) {
            const Exponents found = visitScalar(fields[lane].scalar, [&]<class T>(T) {
                return exponentsOf<T>(wanted.data() + fields[lane].offset, pieces[index].count,
                                      m_wanted.layout().size());
            });
            const std::lock_guard lock(mutex);
            for (const auto& [exponent, count] : found)
                exponents[lane][exponent] += count;
        }
    });
    std::vector<double> typical(fields.size());
    std::ranges::transform(exponents, typical.begin(), lowerMedianPower);
    return typical;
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
