#include "ui/widgets/file_dialog.h"

#include "document/qt_text.h"

#include <QFileDialog>

namespace kp {

std::vector<Path> askForFiles(QWidget* parent, const QString& title, const Path& folder, const QString& filters,
                              bool several) {
    QFileDialog dialog(parent, title, qs(folder.string()), filters);
    dialog.setFileMode(several ? QFileDialog::ExistingFiles : QFileDialog::ExistingFile);
    std::vector<Path> paths;
    if (dialog.exec() == QDialog::Accepted)
        for (const QString& file : dialog.selectedFiles())
            paths.emplace_back(file.toStdString());
    return paths;
}

std::optional<Path> askForTarget(QWidget* parent, const QString& title, const Path& suggested, const QString& filters) {
    QFileDialog dialog(parent, title, qs(suggested.string()), filters);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    const auto useEndingOf = [&](const QString& filter) {
        dialog.setDefaultSuffix(filter.section("*.", 1, 1).remove(')').trimmed());
    };
    useEndingOf(filters.section(";;", 0, 0));
    QObject::connect(&dialog, &QFileDialog::filterSelected, &dialog, useEndingOf);
    return dialog.exec() == QDialog::Accepted ? std::optional<Path>(dialog.selectedFiles().at(0).toStdString())
                                              : std::nullopt;
}

} // namespace kp
