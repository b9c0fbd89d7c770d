#include "data/files/table_file.h"
#include "data/fills/fills.h"
#include "data/matching.h"
#include "data/short_decimal.h"
#include "data/statistics.h"
#include "support/checks.h"

#include <bit>
#include <cmath>
#include <random>

using namespace kp;

namespace {

template <class T>
std::vector<T> valuesOf(const Elements& elements) {
    std::vector<T> values(elements.byteSize() / sizeof(T));
    elements.copy({0, elements.count()}, reinterpret_cast<std::byte*>(values.data()));
    return values;
}

template <class T>
SharedElements shared(const char* type, const std::vector<T>& values) {
    const Layout layout(*builtinType(type));
    const auto bytes = std::as_bytes(std::span(values));
    return std::make_shared<StoredElements>(layout, Sizes{bytes.size() / layout.size()},
                                            Bytes(bytes.begin(), bytes.end()));
}

std::uint64_t splitMix(std::uint64_t& state) {
    std::uint64_t z = state += 0x9E3779B97F4A7C15;
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9;
    z = (z ^ z >> 27) * 0x94D049BB133111EB;
    return z ^ z >> 31;
}

template <class T>
void checkRandomIntegers(const char* type, Wide low, Wide high) {
    std::uint64_t seed = 7;
    std::uint64_t state = splitMix(seed);
    for (const T value :
         valuesOf<T>(*randomFill(Layout(*builtinType(type)), {1001}, Number::whole(low), Number::whole(high), 7)))
        QVERIFY2(value == low + static_cast<Wide>(static_cast<unsigned __int128>(high - low) * splitMix(state) >> 64),
                 type);
}

/// Holds a matcher's figures for the whole against those for each value by itself.
template <class T>
void checkMatching(const char* type, const Tolerance& tolerance, bool withSpecials) {
    std::mt19937 random(1); // NOLINT: seeded, so that a failure repeats
    std::vector<T> wanted(3001);
    std::vector<T> got(wanted.size());
    for (std::size_t k = 0; k < got.size(); ++k) {
        wanted[k] = static_cast<T>(static_cast<int>(random() % 2001) - 1000);
        got[k] = static_cast<T>(wanted[k] +
                                std::ldexp(static_cast<int>(random() % 5) - 2, -static_cast<int>(random() % 40)));
        if constexpr (!std::is_integral_v<T>)
            if (withSpecials && random() % 700 == 0)
                (random() % 2 ? got[k] = NAN : wanted[k] = got[k] = INFINITY);
    }
    MatchResult each;
    for (std::size_t k = 0; k < got.size(); ++k) {
        // Beside a NaN, a value takes the slow way.
        constexpr bool whole = std::is_integral_v<T>;
        const T other = whole ? T(0) : std::numeric_limits<T>::quiet_NaN();
        const MatchResult one =
            Matcher(*shared<T>(type, {got[k], other}), *shared<T>(type, {wanted[k], other}), tolerance).result();
        if (one.mismatches > 0 && !each.first)
            each.first = Mismatch{k};
        each.mismatches += one.mismatches;
        for (const auto kind : {&MatchResult::absolute, &MatchResult::relative, &MatchResult::ulp})
            if ((one.*kind).size > (each.*kind).size)
                each.*kind = {(one.*kind).size, k};
    }
    const MatchResult all = Matcher(*shared(type, got), *shared(type, wanted), tolerance).result();
    QVERIFY(each.mismatches > 0 && each.mismatches < got.size());
    QCOMPARE(all.mismatches + all.forgiven, each.mismatches);
    QVERIFY(tolerance.isDefault() || all.first.value().element == each.first.value().element);
    for (const auto kind : {&MatchResult::absolute, &MatchResult::relative, &MatchResult::ulp}) {
        QCOMPARE((all.*kind).size, (each.*kind).size);
        QCOMPARE((all.*kind).element, (each.*kind).element);
    }
}

} // namespace

/// Vector code and short cuts give the answers of the plain way.
class FastPathsTest : public QObject {
    Q_OBJECT

private slots:
    void randomIntegersFollowTheirDefinition() {
        checkRandomIntegers<std::int8_t>("char4", -128, 128);
        checkRandomIntegers<std::uint16_t>("ushort", 3, 1000);
        checkRandomIntegers<std::int32_t>("int", -5, 2000000011);
        checkRandomIntegers<std::uint32_t>("uint2", 0, Wide{1} << 32);
        checkRandomIntegers<std::int64_t>("long", -(Wide{1} << 62), 77);
    }

    void randomValuesDoNotDependOnTheLayout() {
        const auto draw = [](const char* type, std::uint64_t count) {
            return valuesOf<float>(*randomFill(Layout(*builtinType(type)), {count}, {}, Number::whole(1), 3));
        };
        const std::vector<float> plain = draw("float", 1200);
        QVERIFY(draw("float4", 300) == plain);
        const std::vector<float> padded = draw("float3", 400);
        for (std::size_t k = 0; k < plain.size(); ++k)
            QCOMPARE(padded[k / 3 * 4 + k % 3], plain[k]);
    }

    void aFormulaReadsItsOwnElementOfAnotherBuffer() {
        const SharedElements a = randomFill(Layout(*builtinType("short3")), {1500}, {}, Number::whole(999), 1);
        const auto fill = [&](std::string_view text, std::uint64_t count) {
            return valuesOf<int>(*formulaFill(Layout(*builtinType("int3")), {count},
                                              compile(text, fillScope({.buffers = {"a"}})), {a}, {"a"}));
        };
        QVERIFY(fill("a(i) - i", 1500) == fill("a(i, lane) - i", 1500));
        VERIFY_CONTAINS(refusalOf([&] { fill("a(i)", 1501); }), "a(1500) does not exist");
    }

    void runsMatchAsSingleValuesDo() {
        for (const Tolerance& tolerance : {Tolerance(), Tolerance{.ulp = 1}, Tolerance{.rtol = 1e-7, .atol = 1e-9}}) {
            for (const bool withSpecials : {false, true}) {
                checkMatching<float>("float", tolerance, withSpecials);
                checkMatching<double>("double", tolerance, withSpecials);
            }
            checkMatching<std::int16_t>("short", tolerance, false);
        }
    }

    void theWidestGapsAreCountedInFull() {
        const auto ulps = [](const SharedElements& got, const SharedElements& wanted) {
            return Matcher(*got, *wanted, {.ulp = UINT64_MAX}).result().ulp.size;
        };
        QCOMPARE(ulps(shared<std::int64_t>("long", {INT64_MIN}), shared<std::int64_t>("long", {INT64_MAX})), 0x1p64);
        QCOMPARE(ulps(shared<double>("double", {-2}), shared<double>("double", {2})), 0x1p63);
    }

    void statisticsCoverEveryLength() {
        for (const int count : {1, 63, 64, 65, 1000}) {
            std::vector<float> pairs;
            for (int k = 1; k <= count; ++k)
                pairs.insert(pairs.end(), {static_cast<float>(-k), NAN});
            for (const Statistics& found : {statisticsOf(*shared("float", pairs), {{0, pairs.size()}}, {0}),
                                            statisticsOf(*shared("float2", pairs), {{0, pairs.size() / 2}}, {0, 1})}) {
                QCOMPARE(found.nans, pairs.size() / 2);
                QVERIFY(found.min == -count && found.max == -1 && 2 * found.sum == -count * (count + 1));
            }
        }
        const std::vector<std::uint32_t> large(1 << 19, UINT32_MAX);
        QVERIFY(statisticsOf(*shared("uint", large), {{0, large.size()}}, {0}).sum == 0x1p19L * UINT32_MAX);
    }

    void shortDecimalsAreRoundedOnce() {
        const auto agrees = []<class T>(const std::string& text, T ours) {
            T theirs = ours;
            const auto [ourEnd, ourError] = readNumber(text.data(), text.data() + text.size(), ours);
            const auto [theirEnd, theirError] = std::from_chars(text.data(), text.data() + text.size(), theirs);
            return ourEnd == theirEnd && ourError == theirError && ours == theirs &&
                   std::signbit(ours) == std::signbit(theirs);
        };
        Strings texts{"", "-", ".", "-.", "-0", "-0.0", "5.", ".5", "1e3", "1E-3,", "1.2.3", "18446744073709551616"};
        std::mt19937 random(1); // NOLINT: seeded, so that a failure repeats
        for (int round = 0; round < 30000; ++round) {
            // Halfway between two floats, where rounding twice goes wrong.
            const float below = std::ldexp(static_cast<float>(random() >> 8), static_cast<int>(random() % 40) - 30);
            const double half = (static_cast<double>(below) + std::nextafter(below, INFINITY)) / 2;
            texts.push_back(fmt::format("{:.{}f}", round % 2 ? half : -half, random() % 18));
        }
        for (const std::string& text : texts)
            QVERIFY2(agrees(text, 0.0F) && agrees(text, 0.0), text.c_str());
    }

    void bareRowsReadAsPaddedOnesDo() {
        const std::string bare = "1,2.5\r\n-0,1e-50\r\n\r\n0x10,+3\nnan,-inf\n1e-40,16777217\r.5,5.";
        const auto read = [](const std::string& text) {
            const SharedElements table = readTable(text, "t.csv", Layout(*builtinType("float")), {}).elements;
            return table->read({0, table->count()});
        };
        QCOMPARE(read(bare).size(), 12 * sizeof(float));
        QVERIFY(read(bare) == read(replaced(bare, ",", " , ")));
        VERIFY_CONTAINS(refusalOf([&] { read("1.5,2\n3,4,5\n"); }), "Line 2");
        VERIFY_CONTAINS(refusalOf([&] { read("1.5,2\n3\n4\n"); }), "Line 2");
        VERIFY_CONTAINS(refusalOf([&] { read("1.5,2\n3,4x\n"); }), "Line 2");
        VERIFY_CONTAINS(refusalOf([&] { read("1.5,2\n3,1e39\n"); }), "Line 2");
    }
};

SUITE(FastPathsTest)
#include "fast_paths_test.moc"
