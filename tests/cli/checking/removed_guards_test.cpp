#include "base/lists.h"
#include "support/sandbox.h"

#include <QRegularExpression>

using namespace kp;

namespace {

const Path allKernels = KERNELPAD_SOURCE_DIR "/kernels";

/// The source without one barrier or one bounds guard, by the line where that stood.
std::map<int, std::string> withoutEachGuard(const std::string& source) {
    const QString text = QString::fromStdString(source);
    const std::array removals{std::pair(R"(\bbarrier\([^;]*\);)", ";"), std::pair(R"(\bif \([^;{]*\)\s+return;)", ";"),
                              std::pair(R"(\bif \(\w+ < (n|count|width)( && \w+ < height)?\))", "if (1)")};
    std::map<int, std::string> sources;
    for (const auto& [pattern, replacement] : removals)
        for (const QRegularExpressionMatch& match : QRegularExpression(pattern).globalMatch(text))
            sources[static_cast<int>(text.left(match.capturedStart()).count('\n')) + 1] =
                QString(text).replace(match.capturedStart(), match.capturedLength(), replacement).toStdString();
    return sources;
}

} // namespace

class RemovedGuardsTest : public QObject {
    Q_OBJECT

private slots:
    void eachIsFoundUnlessItWasNotNeeded() {
        const Sandbox sandbox;
        copy(allKernels, sandbox.path("kernels"), std::filesystem::copy_options::recursive);
        Strings unnoticed;
        int removed = 0;
        for (const auto& entry : std::filesystem::recursive_directory_iterator(allKernels)) {
            const Path file = "kernels" / relative(entry.path(), allKernels);
            if (file.extension() != ".cl" || file.filename() == "start.cl")
                continue;
            for (const auto& [line, source] : withoutEachGuard(readText(entry.path()))) {
                const bool isLesson = file.filename() == "solution.cl";
                sandbox.write(isLesson ? "answer.cl" : file, source);
                const Answer answer =
                    sandbox.kernelpad(isLesson ? fmt::format("mark {} answer.cl", file.parent_path().string())
                                               : "check " + file.string());
                if (answer.at("/status") != R"("fault")")
                    unnoticed.push_back(fmt::format("{}:{}", file.string(), line));
                ++removed;
            }
        }
        std::ranges::sort(unnoticed);
        QVERIFY(removed >= 20);
        COMPARE_TEXT(join(unnoticed, " "), "");
    }
};

SUITE(RemovedGuardsTest)
#include "removed_guards_test.moc"
