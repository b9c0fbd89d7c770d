#include "base/lists.h"
#include "export/exporting.h"
#include "setup/project.h"

using namespace kp;

class ExportedExamplesTest : public QObject {
    Q_OBJECT

private slots:
    void giveKernelpadsOwnResults_data() {
        QTest::addColumn<QString>("path");
        for (const auto& folder : std::filesystem::directory_iterator(KERNELPAD_SOURCE_DIR "/kernels"))
            if (folder.is_directory() && folder.path().filename() != "lessons")
                for (const auto& entry : std::filesystem::directory_iterator(folder))
                    if (entry.path().extension() == ".cl")
                        QTest::newRow(entry.path().stem().c_str()) << entry.path().c_str();
    }

    /// Buffers that have expected values keep them; the others are expected to end as they do in Kernelpad.
    void giveKernelpadsOwnResults() {
        QFETCH(QString, path);
        const Path source = path.toStdString();
        const std::string file = source.filename();
        const Sandbox sandbox;
        copy(source.parent_path(), sandbox.path(), std::filesystem::copy_options::recursive);
        expectOwnResults(sandbox, file, "", namesOf(loadProject(source).setup.expect));

        const Answer inC = exportAndRun(sandbox, "c", file);
        VERIFY_AS_EXPECTED(inC);
        for (const char* language : {"cpp", "python"}) {
            const Answer answer = exportAndRun(sandbox, language, file);
            VERIFY_AS_EXPECTED(answer);
            QCOMPARE(split(answer.output, '\n').size(), split(inC.output, '\n').size());
        }
    }
};

SUITE(ExportedExamplesTest)
#include "exported_examples_test.moc"
