#include "base/lists.h"
#include "data/files/data_file.h"
#include "data/files/file_format.h"
#include "data/fills/fills.h"
#include "data/number_text.h"
#include "support/sandbox.h"

using namespace kp;

class FormatsTest : public QObject {
    Q_OBJECT

    Sandbox m_files;

    /// What Python says against `code`; nothing if it holds.
    std::string python(const std::string& code) const {
        const Answer answer = m_files.execute(
            "/usr/bin/python3", {"-c", "import numpy as np, wave\nfrom PIL import Image, ImageOps\n" + code});
        return answer.exitCode == 0 ? "" : "failed: " + answer.errors;
    }

    SharedElements open(const char* type, const std::string& name, const FileChoices& chosen = {}) const {
        return openDataFile(m_files.path(name), Layout(*builtinType(type)), {chosen}).elements;
    }

    static std::string textOf(const Elements& elements) {
        const Bytes bytes = elements.read({0, elements.count()});
        std::string text = describe(elements.shape()) + ":";
        for (std::size_t offset = 0; offset < bytes.size(); offset += elements.layout().size())
            for (const Field& field : elements.layout().fields())
                text += " " + decimalText(field.scalar, &bytes[offset + field.offset]);
        return text;
    }

    /// The shape and the values, or the refusal.
    std::string read(const char* type, const std::string& name, const FileChoices& chosen = {}) const {
        std::string text;
        const std::string refusal = refusalOf([&] { text = textOf(*open(type, name, chosen)); });
        return text.empty() ? refusal : text;
    }

    Ambiguity ambiguityOf(const std::string& name) const {
        try {
            open("float", name);
        } catch (const Failure& failure) {
            return failure.ambiguity;
        }
        return Ambiguity::None;
    }

private slots:
    void picturesOfEveryDepthAreRead() {
        COMPARE_TEXT(
            python("a = np.arange(6).reshape(2, 3)\n"
                   "for e in 'png tif pgm bmp gif'.split(): Image.fromarray(a.astype('u1')).save('8.' + e)\n"
                   "for e in 'png', 'tif': Image.fromarray((a * 300).astype('u2')).save('16.' + e)\n"
                   "Image.fromarray((a / 4 - 1).astype('f4')).save('32.tif', compression='tiff_lzw')\n"
                   "p = Image.fromarray(a.astype('u1')); p.save('stack.tif', save_all=True, append_images=[p])\n"
                   "c = Image.fromarray(a.astype('u1').reshape(1, 2, 3)); c.save('c.ppm'); c.quantize().save('c.tif')"),
            "");
        for (const char* name : {"8.png", "8.tif", "8.pgm", "8.bmp", "8.gif"})
            COMPARE_TEXT(read("int", name), "3 × 2: 0 1 2 3 4 5");
        for (const char* name : {"16.png", "16.tif"})
            COMPARE_TEXT(read("ushort", name), "3 × 2: 0 300 600 900 1200 1500");
        COMPARE_TEXT(read("float", "32.tif"), "3 × 2: -1 -0.75 -0.5 -0.25 0 0.25");
        COMPARE_TEXT(read("uchar", "stack.tif"), "3 × 2 × 2: 0 1 2 3 4 5 0 1 2 3 4 5");
        for (const char* name : {"c.ppm", "c.tif"})
            COMPARE_TEXT(read("uchar4", name), "2 × 1: 0 1 2 255 3 4 5 255");
    }

    void picturesAreTurnedUpright() {
        COMPARE_TEXT(
            python(
                "p = Image.fromarray((np.arange(6).reshape(2, 3) * 40).astype('u1').repeat(8, 0).repeat(8, 1))\n"
                "for o in range(1, 9):\n"
                "  e = Image.Exif(); e[274] = o; p.save(f'{o}.jpg', exif=e, quality=100); p.save(f'{o}.tif', exif=e)\n"
                "  np.save(f'{o}.npy', ImageOps.exif_transpose(Image.open(f'{o}.jpg')))"),
            "");
        for (int orientation = 1; orientation <= 8; ++orientation)
            for (const char* ending : {".jpg", ".tif"})
                COMPARE_TEXT(read("uchar", std::to_string(orientation) + ending),
                             read("uchar", std::to_string(orientation) + ".npy"));
    }

    void savedFilesAreWhatTheirEndingSays() {
        const std::vector<std::pair<const char*, const char*>> cases{
            {"s.png", "ushort"}, {"s.pgm", "ushort"}, {"s.ppm", "uchar3"}, {"s.pam", "ushort4"}, {"s.bmp", "uchar4"},
            {"s.tif", "float"},  {"h.tif", "half3"},  {"l.tif", "long2"},  {"s.wav", "short"},   {"f.wav", "float"},
            {"u.wav", "uchar"},  {"i.wav", "int"},    {"s.npz", "int2"},   {"s.mtx", "double"}};
        for (const auto& [name, type] : cases) {
            const auto written = randomFill(Layout(*builtinType(type)), {2, 5}, Number(), Number::whole(256), 1);
            saveDataFile(m_files.path(name), *written);
            COMPARE_TEXT(read(type, name), textOf(*written));
        }
        COMPARE_TEXT(
            python(
                "for n in 's.png s.pgm s.ppm s.bmp s.tif'.split(): assert np.array(Image.open(n)).shape[:2] == (5, 2)\n"
                "assert wave.open('s.wav').getparams()[:4] == (2, 2, 44100, 5)\n"
                "assert np.load('s.npz')['arr_0'].shape == (5, 2, 2)"),
            "");
        for (const char* name : {"s.gif", "s.xlsx", "s.json", "s.cl", "s.flac"})
            VERIFY_REFUSED(requireSavable(name, Layout(), {2, 2}), "does not write");
    }

    void soundsKeepTheirSamplesAndRate() {
        COMPARE_TEXT(
            python(
                "for n, width, frames in ('a.wav', 2, np.int16([0, 16384, -32768, 8192])), ('b.wav', 1, np.uint8([128, "
                "192, 0, 160])):\n"
                "  with wave.open(n, 'w') as w: w.setparams((2, width, 8000, 0, 'NONE', '')); w.writeframes(frames)"),
            "");
        COMPARE_TEXT(read("short2", "a.wav"), "2: 0 16384 -32768 8192");
        COMPARE_TEXT(read("uchar", "b.wav"), "2 × 2: 128 192 0 160");
        for (const char* name : {"a.wav", "b.wav"})
            COMPARE_TEXT(read("float2", name), "2: 0 0.5 -1 0.25");
        saveDataFile(m_files.path("c.wav"), *open("short2", "a.wav"), {m_files.path("a.wav")});
        QVERIFY(InputFile(m_files.path("c.wav")).read(0, 52) == InputFile(m_files.path("a.wav")).read(0, 52));
    }

    void archivesGiveTheNamedArray() {
        COMPARE_TEXT(python("np.savez_compressed('two.npz', a=[1, 2], b=np.asfortranarray([[3, 4], [5, 6]]))\n"
                            "np.savez('one.npz', only=[7.5])"),
                     "");
        COMPARE_TEXT(read("int", "two.npz", {.member = "b"}), "2 × 2: 3 4 5 6");
        COMPARE_TEXT(read("float", "one.npz"), "1: 7.5");
        VERIFY_CONTAINS(read("int", "two.npz"), "2 arrays: 'a, b'");
        VERIFY_CONTAINS(read("int", "two.npz", {.member = "c"}), "no array 'c'");
        QCOMPARE(ambiguityOf("two.npz"), Ambiguity::Member);
    }

    void matricesComeRowByRow() {
        const auto matrix = [this](const char* type, const std::string& text) {
            m_files.write("m.mtx", "%%MatrixMarket matrix " + text);
            return read(type, "m.mtx");
        };
        COMPARE_TEXT(matrix("int", "array real general\n%\n2 3\n1\n4\n2\n5\n3\n6.0\n"), "3 × 2: 1 2 3 4 5 6");
        COMPARE_TEXT(matrix("int", "array integer symmetric\n2 2\n1\n2\n3\n"), "2 × 2: 1 2 2 3");
        COMPARE_TEXT(matrix("int", "array real skew-symmetric\n2 2\n5\n"), "2 × 2: 0 -5 5 0");
        COMPARE_TEXT(matrix("int2", "array complex hermitian\n2 2\n1 0\n2 3\n4 0\n"), "2 × 2: 1 0 2 -3 2 3 4 0");
        VERIFY_CONTAINS(matrix("int", "coordinate real general\n2 2 1\n1 1 5\n"), "sparse");
        VERIFY_CONTAINS(matrix("int", "array real general\n2 1\n1\n"), "cut short");
        VERIFY_CONTAINS(matrix("int", "array real general\n1 1\n1\n2\n"), "Line 4: This is beyond");
        VERIFY_CONTAINS(matrix("int", "array real general\n90000 90000\n1\n"), "cut short");
    }

    void bytesAreRawOnlyIfNothingShowsAnotherFormat() {
        for (const char* name : {"t.dat", "t", "t.bin"})
            m_files.write(name, "1.5 2.5\n");
        COMPARE_TEXT(read("float", "t.dat"), "2: 1.5 2.5");
        COMPARE_TEXT(read("float", "t"), "2: 1.5 2.5");
        VERIFY_CONTAINS(read("float", "t.bin"), "Its ending says raw bytes, but it holds a table");
        COMPARE_TEXT(read("uchar4", "t.dat", {.raw = true}), "2: 49 46 53 32 50 46 53 10");
        m_files.write("words.dat", "to be\n");
        COMPARE_TEXT(read("uchar", "words.dat"), "6: 116 111 32 98 101 10");
        m_files.write("floats.dat", "333?q=\n?");
        COMPARE_TEXT(read("float", "floats.dat"), "2: 0.7 0.54");
        m_files.write("picture.dat", "P2 1 1 255 7\n");
        COMPARE_TEXT(read("int", "picture.dat"), "1 × 1: 7");
        m_files.write("a.mat", "1234");
        VERIFY_CONTAINS(read("int", "a.mat"), "This is a MATLAB file");
        for (const char* name : {"z.dat", "z.csv", "z.bin"}) {
            m_files.write(name, "PK\3\4abcd");
            VERIFY_CONTAINS(read("int", name), "This is a ZIP archive");
        }
    }

    void ambiguityHasAType() {
        m_files.write("mark.csv", "1,5\n2,5\n");
        m_files.write("head.csv", "0,1\n1.5,2.5\n");
        m_files.write("word.csv", "1\nambiguous\n");
        QCOMPARE(ambiguityOf("mark.csv"), Ambiguity::Decimal);
        QCOMPARE(ambiguityOf("head.csv"), Ambiguity::Heading);
        QCOMPARE(ambiguityOf("word.csv"), Ambiguity::None);
    }

    void aFileThatIsCutShortIsRefused() {
        COMPARE_TEXT(
            python("a = np.random.default_rng(1).integers(0, 255, (40, 40), 'u1'); np.savez('cut.npz', a)\n"
                   "for e in 'png jpg tif pgm bmp gif'.split(): Image.fromarray(a).save('cut.' + e)\n"
                   "with wave.open('cut.wav', 'w') as w: w.setparams((1, 1, 8000, 0, 'NONE', '')); w.writeframes(a)"),
            "");
        for (const std::string& ending : splitWords("png jpg tif pgm bmp gif wav npz")) {
            const InputFile whole(m_files.path("cut." + ending));
            m_files.write("cut." + ending, whole.read(0, whole.size() - 200));
            VERIFY_CONTAINS(read("uchar", "cut." + ending), "cut." + ending + ": It is damaged");
        }
    }

    void aHeaderAloneGivesTheShapeOrARefusal() {
        COMPARE_TEXT(
            python(
                "import io, struct, zlib, zipfile\n"
                "def blank(f): b = io.BytesIO(); Image.new('RGB', (1, 1)).save(b, f); return bytearray(b.getvalue())\n"
                "for n in 12000, 60000:\n"
                "  b = blank('png'); b[16:24] = struct.pack('>II', n, n); b[29:33] = struct.pack('>I', "
                "zlib.crc32(b[12:29]))\n"
                "  open(f'{n}.png', 'wb').write(b)\n"
                "  b = blank('jpeg'); at = b.index(b'\\xff\\xc0') + 5; b[at:at + 4] = struct.pack('>HH', n, n)\n"
                "  open(f'{n}.jpg', 'wb').write(b)\n"
                "  b = blank('bmp'); b[18:26] = struct.pack('<II', n, n); open(f'{n}.bmp', 'wb').write(b)\n"
                "  b = blank('gif'); b[6:10] = struct.pack('<HH', n, n); open(f'{n}.gif', 'wb').write(b)\n"
                "  b = blank('tiff'); b[18:22] = b[30:34] = struct.pack('<I', n); open(f'{n}.tif', 'wb').write(b)\n"
                "with zipfile.ZipFile('bomb.npz', 'w', zipfile.ZIP_DEFLATED) as z:\n"
                "  z.writestr('a.npy', b'x'); z.filelist[0].file_size = 1 << 40"),
            "");
        for (const std::string& ending : splitWords("png jpg bmp gif tif")) {
            COMPARE_TEXT(describe(open("float4", "12000." + ending)->shape()), "12000 × 12000");
            VERIFY_REFUSED(open("float4", "60000." + ending), "It unpacks to");
        }
        VERIFY_REFUSED(open("float", "bomb.npz"), "It unpacks to 1 TiB");
    }

    void dialogsOfferWhatCanBeReadOrSaved() {
        const auto offers = [](FileUse use, const char* ending) {
            return std::ranges::any_of(dataFileFilters(use),
                                       [&](const FileFilter& filter) { return contains(filter.endings, ending); });
        };
        QVERIFY(offers(FileUse::Reading, ".gif") && offers(FileUse::Saving, ".tif"));
        QVERIFY(!offers(FileUse::Saving, ".gif") && !offers(FileUse::Reading, ".xlsx"));
    }
};

SUITE(FormatsTest)
#include "formats_test.moc"
