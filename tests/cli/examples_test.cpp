#include "support/sandbox.h"

using namespace kp;

class ExamplesTest : public QObject {
    Q_OBJECT

private slots:
    void giveTheirExpectedValues_data() {
        QTest::addColumn<QString>("path");
        for (const auto& entry : std::filesystem::recursive_directory_iterator(KERNELPAD_SOURCE_DIR "/kernels"))
            if (entry.path().extension() == ".cl" && entry.path().parent_path().parent_path().filename() != "lessons")
                QTest::newRow(entry.path().stem().c_str()) << entry.path().c_str();
    }

    void giveTheirExpectedValues() {
        QFETCH(QString, path);
        const Answer answer = Sandbox().execute(QCoreApplication::applicationDirPath().toStdString() + "/kernelpad",
                                                {"run", path.toStdString(), "--device", "portable"});
        COMPARE_TEXT(answer.errors, "");
        VERIFY_CONTAINS(answer.output, " match");
        QCOMPARE(answer.exitCode, 0);
    }
};

SUITE(ExamplesTest)
#include "examples_test.moc"
