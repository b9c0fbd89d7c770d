#include "data/fills/fills.h"
#include "data/number_text.h"
#include "support/checks.h"
#include "support/property.h"

using namespace kp;

namespace {

std::string stored(Scalar scalar, std::string_view text) {
    std::array<std::byte, 8> bytes{};
    storeText({.scalar = scalar}, text, {}, bytes.data());
    return decimalText(scalar, bytes.data());
}

std::string textOf(const Elements& elements) {
    const Bytes bytes = elements.read({0, elements.count()});
    Strings values;
    for (std::size_t offset = 0; offset < bytes.size(); offset += elements.layout().size())
        for (const Field& field : elements.layout().fields())
            values.push_back(decimalText(field.scalar, &bytes[offset + field.offset]));
    return join(values, " ");
}

SharedElements formula(const char* type, const Sizes& shape, const std::string& text, const SharedElements& a = {}) {
    return formulaFill(Layout(*builtinType(type)), shape, compile(text, fillScope({.buffers = {"a"}})), {a}, {"a"});
}

std::string randomExpression(int depth) {
    if (depth == 0)
        return *rc::gen::element<std::string>("i", "x", "y", "3", "7", "1000003", "2654435761");
    const std::string a = randomExpression(depth - 1);
    const std::string b = randomExpression(*rc::gen::inRange(0, depth));
    const std::string form =
        *rc::gen::element<std::string>("(A + B)", "(A - B)", "(A * B % 1000000007)", "floor(A / (abs(B) + 1))",
                                       "min(A, B)", "(A < B ? A : -B)", "roundup(A, abs(B) + 1)", "(A && !B)");
    return replaced(replaced(form, "A", a), "B", b);
}

} // namespace

class NumbersTest : public QObject {
    Q_OBJECT

private slots:
    void expressionsAreExact_data() {
        QTest::addColumn<QString>("expression");
        QTest::addColumn<QString>("value");
        const std::initializer_list<std::pair<const char*, const char*>> cases{
            {"1 + 2 * 3", "7"},
            {"7 / 2", "3.5"},
            {"1 / 49 * 49", "1"},
            {"0.1 * 30", "3"},
            {"-7 % 3", "-1"},
            {"floor(-7 / 2)", "-4"},
            {"18446744073709551615 - 1", "18446744073709551614"},
            {"floor(18446744073709551615 / 2)", "9223372036854775807"},
            {"pow(2, 64) - 1", "18446744073709551615"},
            {"roundup(100, 16)", "112"},
            {"0x1.8p1", "3"},
            {"0xFF", "255"},
            {"1e3", "1000"},
            {"1 << 10", "1024"},
            {"0 ? 1 / 0 : 2", "2"},
            {"1 || 1 / 0", "1"},
            {"2 > 1 == 1", "1"},
            {"max(1, 5, 3)", "5"},
            {"0.5f", "0.5"},
            {"9007199254740993 > 9007199254740992", "1"},
            {"log2(1024)", "10"},
            {"1 ? 2 : 0 ? 3 : 4", "2"}};
        for (const auto& [expression, value] : cases)
            QTest::newRow(expression) << expression << value;
    }

    void expressionsAreExact() {
        QFETCH(QString, expression);
        QFETCH(QString, value);
        COMPARE_TEXT(evaluate(expression.toStdString(), {}).text(), value.toStdString());
    }

    void badExpressionsSayWhy() {
        VERIFY_REFUSED(evaluate("2 ^ 3", {}), "pow(a, b)");
        VERIFY_REFUSED(evaluate("1,5", {}), "point");
        VERIFY_REFUSED(evaluate("(1", {}), "')'");
        VERIFY_REFUSED(evaluate("1 / 0", {}), "zero");
        VERIFY_REFUSED(evaluate("1e308 * 10", {}), "too large");
        VERIFY_REFUSED(evaluate("pow(3, 200) % 7", {}), "exact remainder");
        VERIFY_REFUSED(evaluate("widht", {{{"width", Number()}}}), "Did you mean 'width'");
        VERIFY_REFUSED(evaluate(std::string(500, '(') + "1", {}), "nested");
    }

    void nothingIsTruncatedOrWrapped() {
        VERIFY_REFUSED(stored(Scalar::UChar, "256"), "0 to 255");
        VERIFY_REFUSED(stored(Scalar::UInt, "-1"), "does not fit");
        VERIFY_REFUSED(stored(Scalar::Int, "1.5"), "whole");
        VERIFY_REFUSED(stored(Scalar::Long, "9223372036854775808"), "does not fit");
        VERIFY_REFUSED(stored(Scalar::Int, "nan"), "whole");
        VERIFY_REFUSED(stored(Scalar::Float, "1e39"), "does not fit");
        VERIFY_REFUSED(stored(Scalar::Half, "65520"), "does not fit");
        COMPARE_TEXT(stored(Scalar::Long, "9007199254740993.0"), "9007199254740993");
        COMPARE_TEXT(stored(Scalar::Float, "1e-60"), "0");
        COMPARE_TEXT(stored(Scalar::Float, "-0.0"), "-0");
        COMPARE_TEXT(stored(Scalar::Float, "100000"), "100000");
        COMPARE_TEXT(stored(Scalar::Half, "0.1"), "0.1");
        COMPARE_TEXT(stored(Scalar::Half, "1.00048828126"), "1.001"); // A tie, if it went through float.
    }

    void everyFormReadsBack() {
        QVERIFY(holdsAlways(
            [] {
                const Field field{.scalar = static_cast<Scalar>(*rc::gen::resize(100, rc::gen::inRange(0, 11)))};
                std::array<std::byte, 8> value{};
                storeAs(*rc::gen::resize(100, rc::gen::arbitrary<std::uint64_t>()), value.data());
                RC_PRE(decimalText(field.scalar, value.data()) != "nan");
                for (const Form form : {Form::Decimal, Form::Hex, Form::Text}) {
                    std::array<std::byte, 8> again = value;
                    std::memset(again.data(), 0, sizeOf(field.scalar));
                    storeText(field, normalisedEntry(field, cellText(field, value.data(), form), form, {}), {},
                              again.data());
                    RC_ASSERT(asText(again) == asText(value));
                }
            },
            5000));
    }

    void fillsKnowTheirPlace() {
        COMPARE_TEXT(textOf(*formula("int", {2, 2, 2}, "x + 10 * y + 100 * z")), "0 1 10 11 100 101 110 111");
        COMPARE_TEXT(textOf(*formula("float3", {2}, "10 * i + lane")), "0 1 2 10 11 12");
        COMPARE_TEXT(textOf(*formula("ulong", {2}, "18446744073709551615 - i")),
                     "18446744073709551615 18446744073709551614");
        const SharedElements a = formula("int2", {3}, "i + 10 * lane");
        COMPARE_TEXT(textOf(*formula("int2", {3}, "i > 0 ? a(i - 1) : -1", a)), "-1 -1 0 10 1 11");
        COMPARE_TEXT(textOf(*formula("int", {3}, "a(i, 1)", a)), "10 11 12");
        VERIFY_REFUSED(textOf(*formula("uchar", {300}, "i")), "At i = 256");
        VERIFY_REFUSED(textOf(*formula("int", {3}, "a(i + 1)", a)), "a(3) does not exist");
    }

    void blocksAgreeWithExactArithmetic() {
        QVERIFY(holdsAlways(
            [] {
                const std::string text = randomExpression(3);
                const Bytes bytes = formula("long", {37, 20}, text)->read({0, 740});
                const Expression expression = compile(text, fillScope({}));
                for (std::size_t i = 0; i < 740; i += 67) {
                    const std::array variables{Number::whole(i), Number::whole(i % 37), Number::whole(i / 37)};
                    RC_ASSERT(decimalText(Scalar::Long, &bytes[8 * i]) == evaluate(expression, {variables}).text());
                }
            },
            150));
    }

    void randomValuesNeverChange() {
        const auto random = [](const char* type, std::uint64_t count, const char* low, const char* high) {
            return randomFill(Layout(*builtinType(type)), {count}, evaluate(low, {}), evaluate(high, {}), 1);
        };
        COMPARE_TEXT(textOf(*random("float", 3, "0", "1")), "0.3681895 0.94356424 0.045257");
        COMPARE_TEXT(textOf(*random("uchar", 4, "0", "256")), "94 241 11 199");
        COMPARE_TEXT(textOf(*random("half", 3, "1", "1.0009")), "1 1 1");
        QCOMPARE(random("int", 1 << 20, "-5", "5")->read({777777, 3}),
                 random("int", 777780, "-5", "5")->read({777777, 3}));
        VERIFY_REFUSED(random("uchar", 1, "0", "257"), "does not fit");
        VERIFY_REFUSED(random("int", 1, "3", "3"), "No int");
    }
};

SUITE(NumbersTest)
#include "numbers_test.moc"
