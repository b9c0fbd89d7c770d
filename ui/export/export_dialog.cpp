#include "ui/export/export_dialog.h"

#include "base/lists.h"
#include "document/qt_text.h"
#include "ui/widgets/parts.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLineEdit>
#include <QMessageBox>
#include <QPushButton>
#include <QSettings>

namespace kp {
namespace {

constexpr Seconds buildTimeout{60};

QLabel* makeParagraph(const char* role, const QString& name) {
    QLabel* label = makeLabel(role, name);
    label->setContentsMargins(0, 0, 0, 0);
    label->setWordWrap(true);

    return label;
}

[[noreturn]] void throwFirstError(const Outcome& outcome) {
    const Message* error = outcome.firstError();
    fail(outcome.status, "{}{}", outcome.status == Status::BuildError ? "The build failed: " : "",
         error ? error->text : "");
}

} // namespace

ExportDialog::ExportDialog(QWidget* parent, Project project, DeviceEntry device)
    : QDialog(parent), m_project(std::move(project)), m_device(std::move(device)), m_language(new QComboBox),
      m_folder(new QLineEdit), m_command(makeParagraph("hint", "exportCommand")),
      m_problem(makeParagraph("error", "exportProblem")) {
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle("Export as a host program");
    setMinimumWidth(560);
    m_language->setObjectName("exportLanguage");
    m_language->addItems({"C", "C++, with opencl.hpp", "Python, with PyOpenCL"});
    m_language->setCurrentIndex(std::clamp(QSettings().value("exportLanguage").toInt(), 0, m_language->count() - 1));
    m_folder->setObjectName("exportFolder");
    m_folder->setText(qs(Path(m_project.sourcePath).replace_extension().string() + "-host"));
    auto* browse = new QPushButton("&Browse…");
    browse->setAutoDefault(false);
    auto* place = new QHBoxLayout;
    place->addWidget(m_folder);
    place->addWidget(browse);

    auto* form = new QFormLayout(m_choices);
    form->setContentsMargins(0, 0, 0, 0);
    form->addRow("Language", m_language);
    form->addRow("Folder", place);
    form->addRow("Run it with", m_command);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    buttons->button(QDialogButtonBox::Cancel)->setAutoDefault(false); // It gets the focus while all else is disabled.
    m_export = buttons->addButton("Export", QDialogButtonBox::AcceptRole);
    m_export->setDefault(true);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(16, 16, 16, 16);
    column->setSpacing(12);
    column->addWidget(m_choices);
    column->addWidget(m_problem);
    column->addStretch();
    column->addWidget(buttons);
    m_problem->hide();

    const auto showCommand = [this] { m_command->setText(qs(dialect().command)); };
    showCommand();
    connect(m_language, &QComboBox::currentIndexChanged, this, showCommand);
    connect(m_folder, &QLineEdit::textChanged, this, [this] { setBusy(false); });
    connect(browse, &QPushButton::clicked, this, &ExportDialog::browse);
    connect(buttons, &QDialogButtonBox::accepted, this, [this] { start({}); });
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(this, &QDialog::rejected, this, [this] {
        m_jobs.stop();
        m_jobs.drop();
    });
    connect(&m_jobs, &JobTracker::failed, this, [this](const Failure& failure) {
        setBusy(false);
        m_problem->setText(qs(failure.message.text));
        m_problem->show();
        resize(width(), std::max(height(), heightForWidth(width())));
    });
}

const HostDialect& ExportDialog::dialect() const {
    return hostDialects().at(m_language->currentIndex());
}

Path ExportDialog::folder() const {
    const QString typed = m_folder->text();
    return m_project.sourcePath.parent_path() /
           (typed.startsWith("~/") ? QDir::homePath() + typed.mid(1) : typed).toStdString();
}

void ExportDialog::browse() {
    const QString chosen = QFileDialog::getExistingDirectory(this, "Export to", qs(folder().parent_path().string()));
    if (!chosen.isEmpty())
        m_folder->setText(chosen);
}

void ExportDialog::setBusy(bool isBusy) {
    m_choices->setEnabled(!isBusy);
    m_export->setEnabled(!isBusy && !m_folder->text().trimmed().isEmpty());
    m_export->setText(isBusy ? "Exporting…" : "Export");
    if (!isBusy)
        m_folder->setFocus();
}

void ExportDialog::start(const Strings& replaceable) {
    QSettings().setValue("exportLanguage", m_language->currentIndex());
    m_problem->hide();
    setBusy(true);
    m_jobs.start([this, replaceable, dialect = &dialect(), folder = folder()](const Job& job) {
        return perform(*dialect, folder, replaceable, job.stop);
    });
}

Delivery ExportDialog::perform(const HostDialect& dialect, const Path& folder, const Strings& replaceable,
                               const std::stop_token& stop) {
    Delivery answer;
    AnalyserClient analyser;
    DeviceLink device(m_device, nullptr);
    RunJob job(analyser, device, m_project, {.guess = true, .withUsage = true, .timeout = buildTimeout, .stop = stop});
    const auto save = [&] {
        const ExportedProgram program = exportProgram(job, dialect, stop);
        const Strings inTheWay = filesInTheWay(program, folder);
        if (!std::ranges::all_of(inTheWay, [&](const std::string& name) { return contains(replaceable, name); })) {
            answer = [this, inTheWay] { askToReplace(inTheWay); };
            return;
        }
        if (stop.stop_requested())
            return;
        saveExport(program, folder, stop);
        answer = [this, summary = fmt::format("Exported {} to {}{}", dialect.fileName, folder.string(),
                                              program.notes.empty() ? "" : " · " + program.notes.front().text)] {
            emit exported(qs(summary));
            accept();
        };
    };
    if (!job.prepare() || !job.attempt(Activity::Export, save))
        throwFirstError(job.outcome());
    return answer;
}

void ExportDialog::askToReplace(const Strings& names) {
    setBusy(false);
    auto* question = new QMessageBox(QMessageBox::NoIcon, "Replace files",
                                     qs(fmt::format("{} already holds {}.", folder().string(), join(names, ", "))),
                                     QMessageBox::Cancel, this);
    question->setAttribute(Qt::WA_DeleteOnClose);
    question->setTextFormat(Qt::PlainText);
    const QAbstractButton* replace = question->addButton("&Replace", QMessageBox::DestructiveRole);
    question->setDefaultButton(QMessageBox::Cancel);
    connect(question, &QDialog::finished, this, [=, this] {
        if (question->clickedButton() == replace)
            start(names);
    });
    question->open();
}

} // namespace kp
