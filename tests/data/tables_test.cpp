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
        VERIFY_CONTAINS(readAs("float", "a,1,2\nb,3,oops\n"), "No row holds only numbers");
        VERIFY_CONTAINS(readAs("float", "1\n#DIV/0!\n2\n"), "Line 2");
        VERIFY_CONTAINS(readAs("float", "1,5;2\n3.25;4\n"), "Line 2");
        VERIFY_CONTAINS(readAs("uchar", "1\n\n300\n"), "Line 3: 300 does not fit uchar");
        VERIFY_CONTAINS(readAs("float", {"1\0\n\0", 4}), "UTF-8");
    }

    void theSetupSettlesDoubt() {
        COMPARE_TEXT(readAs("float", "1,5\n2,25\n", {.count = 2}), "2: 1.5 2.25");
        COMPARE_TEXT(readAs("float", "1,5\n2,25\n", {.count = 4}), "2 × 2: 1 5 2 25");
        COMPARE_TEXT(readAs("float", "1,5\n2\n", {DecimalMark::Comma}), "2: 1.5 2");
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
            const Path path = sandbox.path(*rc::gen::element<std::string>("a.csv", "a.tsv", "a.npy", "a.bin"));
            saveDataFile(path, *written);
            const SharedElements read = openDataFile(path, layout).elements;
            RC_ASSERT(read->count() == written->count());
            RC_ASSERT(asText(read->read({0, read->count()})) == asText(written->read({0, read->count()})));
            RC_ASSERT(path.extension() == ".bin" || read->shape() == shape);
        }));
    }

    void damagedFilesAreReadOrRefused() {
        const Sandbox sandbox;
        const Layout layout(vectorType(Scalar::UChar));
        QVERIFY(holdsAlways(
            [&] {
                const std::string name = *rc::gen::element<std::string>("a.csv", "a.npy", "a.pgm");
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
