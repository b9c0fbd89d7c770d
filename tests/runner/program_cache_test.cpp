#include "runner/building/program_cache.h"
#include "runner/device.h"
#include "support/sandbox.h"

#include <dlfcn.h>
#include <link.h>

using namespace kp;

namespace {

void keep(const ProgramCache& cache, const std::string& key, const std::string& binary) {
    for (int run = 0; run < 2; ++run)
        cache.offer({.key = key, .log = "log of " + key}, [&] { return binary; });
}

std::vector<Path> filesIn(const Path& folder) {
    return {std::filesystem::directory_iterator(folder), {}};
}

bool isSelfContained(const std::string& text, const Strings& options = {}) {
    return ProgramCache::isSelfContained({{"/k.cl", text}, {{"/known.h", ""}}, {"/"}, options});
}

} // namespace

class ProgramCacheTest : public QObject {
    Q_OBJECT

private slots:
    void aBinaryIsMadeOnceAtTheSecondRun() {
        const Sandbox sandbox;
        const ProgramCache cache(sandbox.path(), "driver");
        int made = 0;
        for (const int expected : {0, 1, 1}) {
            cache.offer({.key = "k", .log = "a warning"}, [&] { return "\n" + std::to_string(++made); });
            QCOMPARE(made, expected);
        }
        COMPARE_TEXT(cache.find("k").value().binary, "\n1");
        COMPARE_TEXT(cache.find("k").value().result.log, "a warning");
    }

    void aBinaryThatCouldNotBeMadeIsNotTriedAgain() {
        const Sandbox sandbox;
        const ProgramCache cache(sandbox.path(), "driver");
        int tries = 0;
        for (int run = 0; run < 4; ++run)
            cache.offer({.key = "k"}, [&]() -> std::string { refuse("Try {} failed.", ++tries); });
        QCOMPARE(tries, 1);
        QVERIFY(!cache.find("k"));
    }

    void anotherDriverFindsNothing() {
        const Sandbox sandbox;
        keep({sandbox.path(), "version 1"}, "k", "old");
        const Path old = filesIn(sandbox.path()).at(0);
        const ProgramCache newer(sandbox.path(), "version 2");
        QVERIFY(!newer.find("k"));
        keep(newer, "k", "new");
        for (const Path& file : filesIn(sandbox.path()))
            writeFile(file, sandbox.read(old.filename()));
        QVERIFY(!newer.find("k"));
    }

    void aDriverIsKnownByItsVersionAndItsFile() {
        const Sandbox sandbox;
        const Path home = std::filesystem::current_path();
        current_path(sandbox.path());
        useOnlyDriver("libpocl.so.2");
        const Device device({});
        current_path(home);
        link_map* library = nullptr;
        dlinfo(dlopen("libpocl.so.2", RTLD_LAZY | RTLD_NOLOAD), RTLD_DI_LINKMAP, &library);
        VERIFY_CONTAINS(device.driverStamp(), device.info.driverVersion);
        VERIFY_CONTAINS(device.driverStamp(), InputFile(library->l_name).stamp());
    }

    void anyDamageIsSeenAndMended() {
        const Sandbox sandbox;
        const ProgramCache cache(sandbox.path(), "driver");
        keep(cache, "k", "binary");
        const Path file = filesIn(sandbox.path()).at(0);
        const std::string whole = sandbox.read(file.filename());
        for (std::size_t at = 0; at < whole.size(); ++at) {
            std::string flipped = whole;
            flipped[at] ^= 1;
            for (const std::string& damaged : {flipped, whole.substr(0, at)}) {
                writeFile(file, damaged);
                QVERIFY(!cache.find("k"));
            }
        }
        cache.offer({.key = "k"}, [] { return "again"; });
        COMPARE_TEXT(cache.find("k").value().binary, "again");
    }

    void theLeastRecentlyUsedGoFirst() {
        const Sandbox sandbox;
        const ProgramCache cache(sandbox.path(), "driver");
        keep(cache, "used", "1");
        keep(cache, "unused", "2");
        for (const Path& file : filesIn(sandbox.path()))
            last_write_time(file, last_write_time(file) - std::chrono::hours(1));
        QVERIFY(cache.find("used"));
        for (std::size_t other = 1; other < ProgramCache::mostFiles; ++other)
            cache.offer({.key = std::to_string(other)}, [] { return ""; });
        QCOMPARE(filesIn(sandbox.path()).size(), ProgramCache::mostFiles);
        QVERIFY(cache.find("used"));
        QVERIFY(!cache.find("unused"));
    }

    void theFilesTogetherStayWithinTheLimit() {
        const Sandbox sandbox;
        const Path large = sandbox.write("large", "");
        resize_file(large, ProgramCache::mostBytes);
        last_write_time(large, last_write_time(large) - std::chrono::hours(1));
        const ProgramCache cache(sandbox.path(), "driver");
        keep(cache, "k", "binary");
        QVERIFY(cache.find("k"));
        QVERIFY(!isFile(large));
    }

    void aFolderThatCannotBeMadeIsNoError() {
        const Sandbox sandbox;
        const ProgramCache cache(sandbox.write("file", "") / "programs", "driver");
        keep(cache, "k", "binary");
        QVERIFY(!cache.find("k"));
    }

    void whatReadsMoreThanItsSourceIsLeftOut() {
        QVERIFY(isSelfContained("// We include this:\n#include \"known.h\"\n # include <sub/known.h>",
                                {"-DN=1", "-cl-mad-enable"}));
        for (const char* text :
             {"#include <stdint.h>", "#include \"/known.h\"", "#include NAME", "#inc\\\nlude <x.h>",
              "/* include */ #include <x.h>", "#if __has_include(\"known.h\")", "f(__TIME__);", "f(__DATE__);"})
            QVERIFY2(!isSelfContained(text), text);
        QVERIFY(!isSelfContained("", {"-include", "x.h"}));
        QVERIFY(!isSelfContained("", {"-DWHEN=__TIME__"}));
    }
};

SUITE(ProgramCacheTest)
#include "program_cache_test.moc"
