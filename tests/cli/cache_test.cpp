#include "base/text.h"
#include "support/sandbox.h"

#include <future>

using namespace kp;

namespace {

constexpr const char* source = R"(#include "gain.h"
#warning "said by every build"
kernel void k(global int* v) {
    v[0] = GAIN;
    v[1] = N;
#ifdef __FAST_RELAXED_MATH__
    v[2] = 1;
#endif
})";

} // namespace

/// Begins with a source that has run twice, so that its binary is on disk.
class CacheTest : public QObject {
    Q_OBJECT

    Sandbox m_sandbox;

    Answer run(const std::string& options = {}, Strings environment = {}) const {
        environment.push_back("XDG_CACHE_HOME=" + m_sandbox.path("cache").string());
        return m_sandbox.kernelpad("run k.cl --device portable " + options, environment);
    }

    std::vector<Path> kept() const {
        return {std::filesystem::directory_iterator(m_sandbox.path("cache/kernelpad/programs")), {}};
    }

    /// PoCL has code for groups of any size only if it made a binary, or was given one.
    bool hasGeneralCode() const {
        const std::filesystem::recursive_directory_iterator files(m_sandbox.path("cache/pocl"));
        return std::any_of(begin(files), end(files), [](const Path& path) { return path.filename() == "0-0-0"; });
    }

    void writeSetup(const std::string& options) const {
        m_sandbox.write("k.run.toml", fmt::format("options = '{}'\ndefines.N = 2\nbuffers.v.shape = 3\n"
                                                  "steps = [{{ kernel = 'k', global = 1 }}]",
                                                  options));
    }

    Path m_binary;
    std::string m_said;

private slots:
    void initTestCase() {
        m_sandbox.write("k.cl", source);
        init();
        m_said = run().said();
        VERIFY_CONTAINS(m_said, "warning:2:");
        QVERIFY(!hasGeneralCode());
        m_binary = kept().at(0);
        // A busy machine may not make the binary in the time that it is given.
        for (int tries = 0; tries < 20 && file_size(m_binary) < 4096; ++tries) {
            writeFile(m_binary, "");
            run();
        }
    }

    void init() {
        m_sandbox.write("gain.h", "#define GAIN 7");
        writeSetup("");
    }

    void severalProcessesLoadTheBinaryAtOnce() {
        remove_all(m_sandbox.path("cache/pocl"));
        std::vector<std::future<Answer>> runs;
        runs.reserve(3);
        for (int process = 0; process < 3; ++process)
            runs.push_back(std::async(std::launch::async, [this] { return run(); }));
        for (std::future<Answer>& pending : runs) {
            const Answer answer = pending.get();
            COMPARE_TEXT(answer.values("v"), "[7,2,0]");
            COMPARE_TEXT(answer.said(), m_said);
        }
        QVERIFY(hasGeneralCode());
    }

    void aHeaderCounts() {
        const auto written = last_write_time(m_sandbox.path("gain.h"));
        last_write_time(m_sandbox.write("gain.h", "#define GAIN 8"), written);
        COMPARE_TEXT(run().values("v"), "[8,2,0]");
    }

    void aDefineCounts() { COMPARE_TEXT(run("--set N=3").values("v"), "[7,3,0]"); }

    void anOptionCounts() {
        writeSetup("-cl-fast-relaxed-math");
        COMPARE_TEXT(run().values("v"), "[7,2,1]");
    }

    void theDriversVariablesCount() {
        COMPARE_TEXT(run("", {"POCL_EXTRA_BUILD_FLAGS=-cl-fast-relaxed-math"}).values("v"), "[7,2,1]");
        const std::size_t before = kept().size();
        COMPARE_TEXT(run("", {"POCL_WORK_GROUP_METHOD=loops"}).values("v"), "[7,2,0]");
        QCOMPARE(kept().size(), before + 1);
    }

    void severalProcessesMendADamagedFileAtOnce() {
        resize_file(m_binary, file_size(m_binary) / 2);
        auto other = std::async(std::launch::async, [this] { return run(); });
        COMPARE_TEXT(run().values("v"), "[7,2,0]");
        COMPARE_TEXT(other.get().values("v"), "[7,2,0]");
        COMPARE_TEXT(run().values("v"), "[7,2,0]");
    }
};

SUITE(CacheTest)
#include "cache_test.moc"
