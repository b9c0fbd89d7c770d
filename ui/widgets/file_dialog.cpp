#include "ui/widgets/file_dialog.h"

#include "document/qt_text.h"

#include <QFileDialog>
#include <QMessageBox>
#include <QPushButton>

namespace kp {
namespace {

/// Qt's own question takes the name for markup, and a desktop's asks before the ending is added.
bool mayReplace(QWidget* parent, const QString& title, const Path& path) {
    QMessageBox question(QMessageBox::NoIcon, title, qs(path.filename().string() + " is there already. Replace it?"),
                         QMessageBox::Yes | QMessageBox::Cancel, parent);
    question.setTextFormat(Qt::PlainText);
    question.setDefaultButton(QMessageBox::Cancel);
    question.button(QMessageBox::Yes)->setText("&Replace");
    return question.exec() == QMessageBox::Yes;
}

} // namespace

std::vector<Path> askForFiles(QWidget* parent, const QString& title, const Path& folder, const QString& filters,
                              bool several) {
    QFileDialog dialog(parent, title, qs(folder.string()), filters);
    dialog.setViewMode(QFileDialog::List);
    dialog.setFileMode(several ? QFileDialog::ExistingFiles : QFileDialog::ExistingFile);
    std::vector<Path> paths;
    if (dialog.exec() == QDialog::Accepted)
        for (const QString& file : dialog.selectedFiles())
            paths.emplace_back(file.toStdString());
    return paths;
}

std::optional<Path> askForTarget(QWidget* parent, const QString& title, const Path& suggested, const QString& filters) {
    QFileDialog dialog(parent, title, qs(suggested.string()), filters);
    dialog.setViewMode(QFileDialog::List);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setOption(QFileDialog::DontConfirmOverwrite);
    const auto useEndingOf = [&](const QString& filter) {
        dialog.setDefaultSuffix(filter.section("*.", 1, 1).remove(')').trimmed());
    };
    useEndingOf(filters.section(";;", 0, 0));
    QObject::connect(&dialog, &QFileDialog::filterSelected, &dialog, useEndingOf);
    while (dialog.exec() == QDialog::Accepted)
        if (Path target = dialog.selectedFiles().at(0).toStdString();
            !isFile(target) || mayReplace(parent, title, target))
            return target;
    return std::nullopt;
}

} // namespace kp
