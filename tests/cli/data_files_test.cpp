#include "support/sandbox.h"

using namespace kp;

class DataFilesTest : public QObject {
    Q_OBJECT

    Sandbox m_sandbox;

    /// What Python says against `code`; nothing if it holds.
    std::string numpy(const std::string& code) const {
        const Answer answer = m_sandbox.execute("/usr/bin/python3", {"-c", "import numpy as np\n" + code});
        return answer.exitCode == 0 ? "" : "failed: " + answer.errors;
    }

    Answer load(const std::string& type, const std::string& file, const std::string& options = {}) const {
        return m_sandbox.run(
            "typedef struct { char tag; float3 pos; struct { short a[2]; } inner; } Body;\nkernel void k(global " +
                type + "* v) {}",
            "buffers.v.init.file = '" + file + "'\nsteps = [{ kernel = 'k', global = 1 }]", options);
    }

private slots:
    void readsWhatNumPyWrites_data() {
        QTest::addColumn<QString>("array");
        QTest::newRow("plain") << "a.astype('i4')";
        QTest::newRow("big-endian") << "a.astype('>i4')";
        QTest::newRow("Fortran") << "np.asfortranarray(a.astype('i4'))";
        QTest::newRow("all at once") << "np.asfortranarray(a.astype('>f8'))";
        QTest::newRow("half") << "a.astype('f2')";
    }

    void readsWhatNumPyWrites() {
        QFETCH(QString, array);
        COMPARE_TEXT(numpy("a = np.arange(12).reshape(2, 3, 2)\nnp.save('a.npy', " + array.toStdString() + ")"), "");
        const Answer scalars = load("int", "a.npy");
        COMPARE_TEXT(scalars.values("v"), "[0,1,2,3,4,5,6,7,8,9,10,11]");
        COMPARE_TEXT(scalars.at("/buffers/v/shape"), "[2,3,2]");
        COMPARE_TEXT(load("int2", "a.npy").at("/buffers/v/shape"), "[3,2]");
    }

    void structuredArraysGoBothWays() {
        COMPARE_TEXT(numpy("t = np.dtype([('pos', '>f8', 3), ('inner', [('a', 'i2', 2)]), ('tag', 'i1')], align=True)\n"
                           "np.save('a.npy', np.array([((1, 2, 3), ((4, 5),), 6)], t))"),
                     "");
        COMPARE_TEXT(load("Body", "a.npy", "--save v=b.npy").values("v"), "[6,1.0,2.0,3.0,4,5]");
        COMPARE_TEXT(numpy("b = np.load('b.npy')\nassert b['pos'].tolist() == [[1, 2, 3]] and b['inner']['a'].tolist() "
                           "== [[4, 5]] and b['tag'] == 6"),
                     "");
    }

    void keysBesideTheNameSettleHowAFileIsRead() {
        COMPARE_TEXT(numpy("np.savez('two.npz', a=[1], b=[2])"), "");
        m_sandbox.write("head.csv", "0,1\n5,6\n");
        const Answer answer = m_sandbox.run("kernel void k(global int* a, global int* b, global uchar4* c) {}",
                                            "buffers.a.init = { file = 'two.npz', member = 'b' }\n"
                                            "buffers.b.init = { file = 'head.csv', heading = true }\n"
                                            "buffers.c.init = { file = 'head.csv', raw = true }\n"
                                            "steps = [{ kernel = 'k', global = 1 }]");
        COMPARE_TEXT(answer.values("a") + answer.values("b") + answer.values("c"), "[2][5,6][48,44,49,10,53,44,54,10]");
    }

    void paddedVectorsLoad() {
        COMPARE_TEXT(numpy("import pyopencl.cltypes as t\n"
                           "np.save('a.npy', np.array([(1, 2, 3, 9), (4, 5, 6, 9)], t.float3))\n"
                           "np.save('rows.npy', [[1, 2, 3, 0], [4, 5, 6, 0]])\n"
                           "np.save('full.npy', [[1, 2, 3, 0], [4, 5, 6, 7]])\n"
                           "np.save('yx.npy', np.array([(2, 1)], [('y', 'f4'), ('x', 'f4')]))"),
                     "");
        COMPARE_TEXT(load("int3", "a.npy").values("v"), "[1,2,3,4,5,6]");
        COMPARE_TEXT(load("int3", "rows.npy").values("v"), "[1,2,3,4,5,6]");
        VERIFY_CONTAINS(load("int3", "full.npy").said(), "Element 1 of the file has a fourth number");
        COMPARE_TEXT(load("int2", "yx.npy").values("v"), "[1,2]");
    }

    void whatDoesNotFitIsRefused() {
        COMPARE_TEXT(
            numpy("np.save('big.npy', [1, 300, 2])\nnp.save('text.npy', ['a'])\nnp.save('complex.npy', [1 + 2j])"), "");
        VERIFY_CONTAINS(load("uchar", "big.npy").said(), "Element 1 of the file: 300 does not fit uchar");
        VERIFY_CONTAINS(load("int", "text.npy").said(), "has no equal");
        COMPARE_TEXT(load("float2", "complex.npy").values("v"), "[1.0,2.0]");
        m_sandbox.write("cut.npy", m_sandbox.read("big.npy").substr(0, 140));
        VERIFY_CONTAINS(load("int", "cut.npy").said(), "cut short");
        m_sandbox.write("a.bin", "0123456789");
        VERIFY_CONTAINS(load("int", "a.bin").said(), "10 bytes, is not a multiple of the 4 bytes");
    }

    void picturesKeepTheirPixels() {
        m_sandbox.write("a.pgm", "P2\n# plain\n3 2 255\n0 51 102\n153 204 255\n");
        COMPARE_TEXT(load("float", "a.pgm", "--save v=b.png").values("v"), "[0.0,0.2,0.4,0.6,0.8,1.0]");
        const Answer again = load("uchar", "b.png");
        COMPARE_TEXT(again.values("v"), "[0,51,102,153,204,255]");
        COMPARE_TEXT(again.at("/buffers/v/shape"), "[3,2]");
        VERIFY_CONTAINS(load("uchar4", "b.png").values("v"), "[0,0,0,255,51,51,51,255,");
        m_sandbox.write("deep.pgm", "P5 1 1 65535\n\x01\x02");
        COMPARE_TEXT(load("ushort", "deep.pgm").values("v"), "[258]");
        VERIFY_CONTAINS(load("uchar", "deep.pgm").said(), "does not fit");
    }

    void aFailedSaveLeavesTheOldFile() {
        m_sandbox.write("a.csv", "1.5,2\n3,4\n");
        m_sandbox.write("old.png", "old");
        VERIFY_CONTAINS(load("float", "a.csv", "--save v=old.png").said(), "a picture takes 0 to 1");
        COMPARE_TEXT(m_sandbox.read("old.png"), "old");
    }
};

SUITE(DataFilesTest)
#include "data_files_test.moc"
