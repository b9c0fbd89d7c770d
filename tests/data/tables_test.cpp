#include "data/files/table_file.h"
#include "data/fills/fills.h"
#include "data/number_text.h"
#include "support/property.h"
#include "support/sandbox.h"

using namespace kp;

namespace {

/// The shape and the values, or the refusal.
std::string readAs(const char* type, std::string_view text, const FileHints& hints = {}) {
    std::string result;
    const std::string refusal = refusalOf([&] {
        const SharedElements elements = readTable(text, "t.csv", Layout(*builtinType(type)), hints).elements;
        const Bytes bytes = elements->read({0, elements->count()});
        result = describe(elements->shape()) + ":";
        for (std::size_t offset = 0; offset < bytes.size(); offset += elements->layout().size())
            for (const Field& field : elements->layout().fields())
                result += " " + decimalText(field.scalar, &bytes[offset + field.offset]);
    });
    return result.empty() ? refusal : result;
}

} // namespace

class TablesTest : public QObject {
    Q_OBJECT

private slots:
    void spellingsGiveTheSameNumbers_data() {
        QTest::addColumn<QString>("text");
        QTest::newRow("clean") << "1.5,-2\n1234.25,0\n";
        QTest::newRow("no last line end") << "1.5,-2\n1234.25,0";
        QTest::newRow("old Mac") << "1.5,-2\r1234.25,0\r";
        QTest::newRow("German Excel") << "\uFEFFRe;Im\r\n1,5;-2\r\n;\r\n1234,25;0\r\n";
        QTest::newRow("grouped") << "1,5;-2\n1.234,25;0\n";
        QTest::newRow("grouped in quotes") << "1.5,-2\n\"1,234.25\",0\n";
        QTest::newRow("French") << "1,5;\u22122\n1\u202F234,25;0\n";
        QTest::newRow("quoted commas") << "\"1,5\",-2\n\"1234,25\",0\n";
        QTest::newRow("title") << "Results of 2024, first run\n\nx,y\n1.5,-2\n1234.25,0\n";
        QTest::newRow("fields by name") << "y,x\n-2,1.5\n0,1234.25\n";
        QTest::newRow("sep line") << "sep=;\n1.5;-2\n1234.25;0\n";
        QTest::newRow("tabs") << "1,5\t-2\n1234,25\t0\n";
        QTest::newRow("savetxt") << "# x y\n1.500000e+00 -2.000000e+00\n1.234250e+03  0.0\n";
        QTest::newRow("padded") << " 1.5 , -2 ,\n 1234.25 , +0 ,\n\n\n";
        QTest::newRow("from column B") << ",x,y\n,1.5,-2\n,1234.25,0\n";
        QTest::newRow("names") << "who,x,y,remark\n\"Doe, J\",1.5,-2,fine\nNo 2,1234.25,0,checked\n";
        QTest::newRow("pandas") << ",x,y\n0,1.5,-2\n1,1234.25,0\n";
        QTest::newRow("pandas, no names") << ",0,1\n0,1.5,-2\n1,1234.25,0\n";
        QTest::newRow("pandas, named rows") << ",0,1\na,1.5,-2\nb,1234.25,0\n";
        QTest::newRow("pandas, saved twice") << "Unnamed: 0,x,y\n0,1.5,-2\n1,1234.25,0\n";
        QTest::newRow("pandas, printed") << "         y    x\n0  -2  1.5\n1   0  1234.25\n";
        QTest::newRow("R") << "\"x\" \"y\"\n\"1\" 1.5 -2\n\"2\" 1234.25 0\n";
        QTest::newRow("total") << "who,x,y\na,1.5,-2\nb,1234.25,0\nTotal,1235.75,-2\n";
        QTest::newRow("total by row numbers") << ",x,y\n0,1.5,-2\n1,1234.25,0\nSumme:,1235.75,-2\n";
        QTest::newRow("Fortran") << "  1.5D+00 -2.0d0\n  0.123425D+04  0.0D+00\n";
        QTest::newRow("dates") << "01.02.2024;1,5;-2\n02.02.2024;1234,25;0\n";
        QTest::newRow("months") << "1-Feb-2024,1.5,-2\n2/2/24,1234.25,0\n";
        QTest::newRow("number sign") << "Room # 5,1.5,-2\nHall,1234.25,0\n";
        QTest::newRow("some remarks") << "1.5,-2,\"see \"\"a\"\", b\"\n1234.25,0\n";
        QTest::newRow("names in a comment") << "# y x\n-2 1.5 # the 1st\n0 1234.25\n";
        QTest::newRow("names with units") << "Y [m],X [m]\nmean,mean\n-2,1.5\n0,1234.25\n";
        QTest::newRow("sep line of another mark") << "\"sep=:\"\n1.5:-2\n1234.25:0\n";
        QTest::newRow("list") << "[1.5, -2, 1234.25, 0]\n";
        QTest::newRow("tuples") << "(1.5, -2)\n(1234.25, 0)\n";
        QTest::newRow("NumPy's print") << "[[ 1.5 -2. ]\n [ 1.23425e+03\n 0. ]]";
        QTest::newRow("NumPy's repr") << "array([[1.5, -2.],\n       [1234.25, 0.]], dtype=float32)\n";
        QTest::newRow("C") << "// two\nfloat v[2][2] = {\n  {1.5f, -2},\n  {1234.25f, 0},\n};\n";
    }

    void spellingsGiveTheSameNumbers() {
        QFETCH(QString, text);
        COMPARE_TEXT(readAs("float2", text.toStdString()), "2: 1.5 -2 1234.25 0");
    }

    void rowsAndColumnsGiveTheShape() {
        COMPARE_TEXT(readAs("int", "1,2,3\n4,5,6\n"), "3 × 2: 1 2 3 4 5 6");
        COMPARE_TEXT(readAs("int", "1,2,3\n"), "3: 1 2 3");
        COMPARE_TEXT(readAs("float3", "1\n2\n3\n4\n5\n6\n"), "2: 1 2 3 4 5 6");
        VERIFY_CONTAINS(readAs("float3", "1,2,3,4\n5,6,7,8\n9,10,11,12\n"), "whole elements");
    }

    void doubtIsRefusedWithItsLine() {
        VERIFY_CONTAINS(readAs("float", "1,5\n2,25\n"), "Line 1: '1,5' is ambiguous");
        VERIFY_CONTAINS(readAs("float", "7;8\n1.234;5\n"), "Line 2: '1.234' is ambiguous");
        VERIFY_CONTAINS(readAs("float", "1,2,3\n4,5\n"), "Line 2");
        VERIFY_CONTAINS(readAs("float", "1,2,3\n4,,6\n"), "Line 2: A cell is empty");
        VERIFY_CONTAINS(readAs("float", "1,x,3\n4,5,6\n"), "Line 1");
        VERIFY_CONTAINS(readAs("float", "#N/A\n1\n2\n"), "Line 1");
        VERIFY_CONTAINS(readAs("float", "about 1.5\n2\n"), "Line 1");
        VERIFY_CONTAINS(readAs("float", "a,1,2\nb,3,oops\n"), "Line 2: 'oops' is not a number");
        VERIFY_CONTAINS(readAs("float", "1\n#DIV/0!\n2\n"), "Line 2");
        VERIFY_CONTAINS(readAs("float", "1,5;2\n3.25;4\n"), "Line 2");
        VERIFY_CONTAINS(readAs("uchar", "1\n\n300\n"), "Line 3: 300 does not fit uchar");
        VERIFY_CONTAINS(readAs("float", {"1\0\n\0", 4}), "UTF-8");
    }

    void noCellWithADigitIsDroppedOnAGuess_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("cause");
        QTest::newRow("percentages") << "1,10%\n2,20%\n"
                                     << "Line 1: '10%' is a percentage";
        QTest::newRow("only percentages") << "share\n10%\n20%\n"
                                          << "percent signs";
        QTest::newRow("prices") << "$5,1\n$6,2\n"
                                << "'$5' is not a number";
        QTest::newRow("currency codes") << "EUR 5,1\nEUR 6,2\n"
                                        << "'EUR 5' is not a number";
        QTest::newRow("units") << "1,5 kg\n2,6 kg\n"
                               << "'5 kg' is not a number";
        QTest::newRow("unit in the first row") << "5 kg\n6\n7\n"
                                               << "Line 1";
        QTest::newRow("times") << "12:30,1\n12:45,2\n"
                               << "'12:30' is not a number";
        QTest::newRow("truth") << "True,1\nFalse,2\n"
                               << "'True' is not a number";
        QTest::newRow("assignments") << "x=1,2\nx=3,4\n"
                                     << "'x=1' is not a number";
        QTest::newRow("word before a row") << "v 1,2,3\n"
                                           << "'v 1' is not a number";
        QTest::newRow("short first row") << "1,oops\n4,5,6\n"
                                         << "Line 1";
        QTest::newRow("mean") << "a,1\nb,3\nMean,2\n"
                              << "Line 3: 'Mean' may sum up";
        QTest::newRow("wrong total") << "a,1\nb,3\nTotal,5\n"
                                     << "Line 3: 'Total' may sum up";
        QTest::newRow("subtotal") << "a,1\nSubtotal,1\nb,3\n"
                                  << "Line 2";
        QTest::newRow("nameless total") << "a,1.5\nb,3.5\n,5\n"
                                        << "Line 3: This row has no name";
        QTest::newRow("no row numbers") << ",x\n0.5,1\n1.5,2\n"
                                        << "may be data or row numbers";
        QTest::newRow("pandas' missing value") << "x\n1.5\n\"\"\n2.5\n"
                                               << "Line 3: A cell is empty";
        QTest::newRow("remark of two lines") << "1,2,\"a\n3,4,b\"\n"
                                             << "Line 1: A quote is not closed";
        QTest::newRow("thousands") << "1,000\n2,500\n"
                                   << "'1,000' is ambiguous";
        QTest::newRow("elided") << "[1 2 ... 8 9]"
                                << "'...' is not a number";
        QTest::newRow("ragged list") << "[[1, 2],\n [3]]"
                                     << "Line 2: This list has 1 item";
        QTest::newRow("uneven list") << "[[1, 2], 3]"
                                     << "outside the brackets";
        QTest::newRow("open list") << "[1, 2, 3"
                                   << "'[1' is not a number";
        QTest::newRow("list with a gap") << "[1,, 3]"
                                         << "missing";
        QTest::newRow("list with decimal commas") << "[1,5 2,5]"
                                                  << "decimal mark";
        QTest::newRow("accounts") << "(5)\n(6)\n"
                                  << "negative";
    }

    void noCellWithADigitIsDroppedOnAGuess() {
        QFETCH(QString, text);
        QFETCH(QString, cause);
        VERIFY_CONTAINS(readAs("float", text.toStdString()), cause.toStdString());
    }

    void aRowOfColumnNumbersIsNotTakenForData() {
        const std::string text = "0,1,2\n1,2,3\n4,5,6\n";
        VERIFY_CONTAINS(readAs("int", text), "Line 1: '0,1,2' is ambiguous");
        VERIFY_CONTAINS(readAs("float", "0\n0.5\n1.0\n"), "Line 1: '0' is ambiguous");
        VERIFY_CONTAINS(readAs("float", "0 1\n0.5 1.0\n"), "Line 1: '0 1' is ambiguous");
        COMPARE_TEXT(readAs("int", "0 1\n0 2\n"), "2 × 2: 0 1 0 2");
        VERIFY_CONTAINS(readAs("int", "land,2020,2021\na,1,2\n"), "ambiguous");
        COMPARE_TEXT(readAs("int", text, {.count = 6}), "3 × 2: 1 2 3 4 5 6");
        COMPARE_TEXT(readAs("int", text, {.count = 9}), "3 × 3: 0 1 2 1 2 3 4 5 6");
        COMPARE_TEXT(readAs("int", text, {{.heading = HeadingRow::Present}}), "3 × 2: 1 2 3 4 5 6");
        COMPARE_TEXT(readAs("int", text, {{.heading = HeadingRow::Absent}}), "3 × 3: 0 1 2 1 2 3 4 5 6");
        COMPARE_TEXT(readAs("int", "1st,2nd\n5,6\n", {{.heading = HeadingRow::Present}}), "2: 5 6");
        COMPARE_TEXT(readAs("int", "0,1,2\n3,4,5\n"), "3 × 2: 0 1 2 3 4 5");
        COMPARE_TEXT(readAs("float", "0\n0.5\n1\n"), "3: 0 0.5 1");
    }

    void aColumnNeverFillsTheFieldOfAnotherName() {
        COMPARE_TEXT(readAs("float3", "y,x,mass\n2,1,3\n"), "1: 1 2 3");
        VERIFY_CONTAINS(readAs("float3", "t,x,y\n2,1,3\n"), "both 't' and 'x' would fill the field x");
    }

    void theSetupSettlesDoubt() {
        COMPARE_TEXT(readAs("float", "sep=;\n1,5\n2,25\n"), "2: 1.5 2.25");
        COMPARE_TEXT(readAs("float", "sep=,\n1,5\n2,25\n"), "2 × 2: 1 5 2 25");
        COMPARE_TEXT(readAs("int", "1,000\n2,500\n", {{DecimalMark::Point}}), "2: 1000 2500");
        COMPARE_TEXT(readAs("float", "1,5\n2,25\n", {.count = 2}), "2: 1.5 2.25");
        COMPARE_TEXT(readAs("float", "1,5\n2,25\n", {.count = 4}), "2 × 2: 1 5 2 25");
        COMPARE_TEXT(readAs("float", "1,5\n2\n", {{DecimalMark::Comma}}), "2: 1.5 2");
        COMPARE_TEXT(readAs("float", "1,05\n2,5\n"), "2: 1.05 2.5");
    }

    void pastedCellsAreSpelledPlainly() {
        QCOMPARE(readPastedCells("1,5\t-2\r\n3\tn + 1\r\n"), (std::vector<Strings>{{"1.5", "-2"}, {"3", "n + 1"}}));
        VERIFY_REFUSED(readPastedCells("1,234\n"), "ambiguous");
    }

    void everyFormatReadsBackWhatItWrote() {
        const Sandbox sandbox;
        QVERIFY(holdsAlways([&] {
            const Layout layout(vectorType(static_cast<Scalar>(*rc::gen::resize(100, rc::gen::inRange(0, 11))),
                                           *rc::gen::element(1, 2, 3, 8)));
            const Sizes shape = *rc::gen::element<Sizes>(Sizes{1}, Sizes{7}, Sizes{2, 3}, Sizes{5, 2});
            const SharedElements written =
                randomFill(layout, shape, Number(), Number::whole(100), *rc::gen::arbitrary<std::uint64_t>());
            const Path path =
                sandbox.path(*rc::gen::element<std::string>("a.csv", "a.tsv", "a.npy", "a.npz", "a.mtx", "a.bin"));
            saveDataFile(path, *written);
            const SharedElements read = openDataFile(path, layout, {{.raw = path.extension() == ".bin"}}).elements;
            RC_ASSERT(read->count() == written->count());
            RC_ASSERT(asText(read->read({0, read->count()})) == asText(written->read({0, read->count()})));
            RC_ASSERT(path.extension() == ".bin" || read->shape() == shape);
        }));
    }

    void aFirstRowLikeAHeadingIsWrittenAsData() {
        const Sandbox sandbox;
        for (const char* type : {"int", "float"})
            for (const char* text : {"0,1,2\n7,7,7\n", "0\n0.5\n", "2020,2021\n1,2.5\n"}) {
                const FileHints asData{{DecimalMark::Point, HeadingRow::Absent}};
                if (!containsText(readAs(type, text, asData), "whole")) {
                    saveDataFile(sandbox.path("a.csv"),
                                 *readTable(text, "t.csv", Layout(*builtinType(type)), asData).elements);
                    COMPARE_TEXT(readAs(type, sandbox.read("a.csv")), readAs(type, text, asData));
                }
            }
    }

    void damagedFilesAreReadOrRefused() {
        const Sandbox sandbox;
        const Layout layout(vectorType(Scalar::UChar));
        QVERIFY(holdsAlways(
            [&] {
                const std::string name = *rc::gen::element<std::string>("a.csv", "a.npy", "a.npz", "a.mtx", "a.pgm");
                saveDataFile(sandbox.path(name), *randomFill(layout, {4, 3}, Number(), Number::whole(256), 1));
                std::string bytes = sandbox.read(name);
                for (int damage = *rc::gen::inRange(1, 6); damage > 0; --damage)
                    bytes[*rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, bytes.size()))] =
                        *rc::gen::elementOf(std::string(",;\"'()[] \n#.9-e\xFF"));
                sandbox.write(name, bytes);
                RC_ASSERT(!refusalOf([&] {
                               const SharedElements elements = openDataFile(sandbox.path(name), layout).elements;
                               RC_ASSERT(elements->read({0, elements->count()}).size() <= bytes.size());
                           }).empty());
            },
            600));
    }
};

SUITE(TablesTest)
#include "tables_test.moc"
