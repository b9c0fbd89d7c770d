#include "base/files.h"
#include "base/lists.h"
#include "runner/building/build_log.h"
#include "support/checks.h"

using namespace kp;

// Each logs/DRIVER.log is the build_log that `kernelpad run --json` gave for logs/faulty.cl, copied to /tmp/example.
class BuildLogTest : public QObject {
    Q_OBJECT

    const ProgramSource m_source{.main = {"/tmp/example/faulty.cl"}, .headers = {{"/tmp/example/faulty.inc"}}};

private slots:
    void findsEveryFaultAtItsPlace_data() {
        QTest::addColumn<QString>("path");
        for (const auto& entry : std::filesystem::directory_iterator(KERNELPAD_SOURCE_DIR "/tests/runner/logs"))
            if (entry.path().extension() == ".log")
                QTest::newRow(entry.path().stem().c_str()) << entry.path().c_str();
    }

    void findsEveryFaultAtItsPlace() {
        QFETCH(QString, path);
        Strings errors;
        Strings warnings;
        for (const Message& message : parseBuildLog(readText(path.toStdString()), m_source))
            if (const Location& where = message.where; message.severity != Severity::Note)
                (message.severity == Severity::Error ? errors : warnings)
                    .push_back(fmt::format("{}:{}:{} {}", Path(where.file).filename().string(), where.line,
                                           where.column, message.text.substr(0, 17)));
        COMPARE_TEXT(join(errors, "\n"), "faulty.inc:3:17 expected ';' afte\n"
                                         "faulty.cl:6:31 use of undeclared\n"
                                         "faulty.cl:8:9 member reference ");
        COMPARE_TEXT(join(warnings, "\n"), "faulty.cl:7:19 using the result ");
    }

    void knowsRocmsAndAdrenosNamesForTheSource() {
        for (const std::string name : {"/tmp/comgr-3fa9c1/input/CompileSource", "BC-src-code"})
            QVERIFY(parseBuildLog(name + ":6:31: error: no", m_source).at(0).where ==
                    Location({m_source.main.path, 6, 31}));
    }

    void leavesTheDriversOwnFilesUnplaced() {
        const Messages messages = parseBuildLog("/usr/include/opencl-c.h:12:3: note: candidate function", m_source);
        QCOMPARE(messages.size(), 1U);
        QVERIFY(messages[0].where == Location());
    }
};

SUITE(BuildLogTest)
#include "build_log_test.moc"
