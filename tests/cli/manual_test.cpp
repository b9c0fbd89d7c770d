#include "base/process.h"
#include "support/sandbox.h"

#include <QDir>
#include <QRegularExpression>

using namespace kp;

namespace {

const QDir manual(KERNELPAD_SOURCE_DIR "/resources/manual");

QString textOf(const QString& page) {
    return QString::fromStdString(readText(manual.filePath(page).toStdString()));
}

/// A fenced block. Where the text before it ends in "`NAME`:", it is the file of that name.
struct Block {
    QString file;
    QString language;
    QString text;
};

std::vector<Block> blocksOf(const QString& page) {
    std::vector<Block> blocks;
    const QRegularExpression fenced("(?:`([^`\n]+)`:)?\n\n```(\\w*)\n(.*?)```",
                                    QRegularExpression::DotMatchesEverythingOption);
    for (const QRegularExpressionMatch& match : fenced.globalMatch(textOf(page)))
        blocks.push_back({match.captured(1), match.captured(2), match.captured(3)});
    return blocks;
}

/// The lines must come in their order; "…" stands for any text.
bool shows(const QString& output, const QStringList& lines) {
    qsizetype place = 0;
    for (const QString& part : lines.join("…").split("…")) {
        place = output.indexOf(part, place);
        if (place < 0)
            return false;
        place += part.size();
    }
    return true;
}

void listPages() {
    QTest::addColumn<QString>("page");
    for (const QString& page : manual.entryList({"*.md"}))
        QTest::newRow(qPrintable(page)) << page;
}

} // namespace

class ManualTest : public QObject {
    Q_OBJECT

private slots:
    void commandsPrintWhatThePageSays_data() { listPages(); }

    void commandsPrintWhatThePageSays() {
        QFETCH(QString, page);
        const Sandbox box;
        create_directory_symlink(Path(KERNELPAD_SOURCE_DIR "/kernels"), box.path("kernels"));
        for (const Block& block : blocksOf(page)) {
            if (!block.file.isEmpty())
                box.write(block.file.toStdString(), block.text.toStdString());
            if (block.language != "console")
                continue;
            for (const QString& exchange : ('\n' + block.text).split("\n$ ", Qt::SkipEmptyParts)) {
                QStringList lines = exchange.split('\n');
                const QString command = lines.takeFirst();
                const Answer answer = box.execute("sh", {"-c", "exec 2>&1; " + command.toStdString()},
                                                  {"PATH=" + programFolder().string() + ":" + environment("PATH")});
                QVERIFY2(answer.exitCode <= 1 && shows(QString::fromStdString(answer.output), lines),
                         qPrintable(command + '\n' + QString::fromStdString(answer.output)));
            }
        }
    }

    void setupsAreReadAndOptionsExist_data() { listPages(); }

    void setupsAreReadAndOptionsExist() {
        QFETCH(QString, page);
        const Sandbox box;
        box.write("part.cl", "kernel void k() {}");
        for (const Block& block : blocksOf(page)) {
            if (block.language == "toml" && block.file.isEmpty()) {
                box.write("part.run.toml", block.text.toStdString());
                VERIFY_STATUS(box.kernelpad("inspect part.cl"), "ok");
            }
            for (const auto& usage : QRegularExpression("kernelpad ([a-z]+) (.*)").globalMatch(block.text)) {
                const Answer help =
                    box.execute(programFolder() / "kernelpad", {usage.captured(1).toStdString(), "--help"});
                VERIFY_CONTAINS(help.output, "kernelpad " + usage.captured(1).toStdString());
                for (const auto& option : QRegularExpression("--[a-z-]+").globalMatch(usage.captured(2)))
                    VERIFY_CONTAINS(help.output, option.captured().toStdString());
            }
        }
    }

    void pagesAreListedAndLinksLead_data() { listPages(); }

    void pagesAreListedAndLinksLead() {
        QFETCH(QString, page);
        QVERIFY(page == "index.md" || textOf("index.md").contains('(' + page + ')'));
        for (const auto& link : QRegularExpression(R"(\]\(([^)#]+))").globalMatch(textOf(page)))
            QVERIFY2(manual.exists(link.captured(1)), qPrintable(link.captured(1)));
    }
};

SUITE(ManualTest)
#include "manual_test.moc"
