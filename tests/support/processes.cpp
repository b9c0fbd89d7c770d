#include "support/processes.h"

#include <QDir>

namespace kp {

Strings processesUsing(const Path& folder) {
    const auto read = [](const QString& path) {
        QFile file(path);
        return file.open(QFile::ReadOnly) ? file.readAll() : QByteArray();
    };
    Strings names;
    for (const QString& number : QDir("/proc").entryList({"[0-9]*"}))
        if (read("/proc/" + number + "/environ").split('\0').contains(("TMPDIR=" + folder.string()).c_str()))
            names.push_back(read("/proc/" + number + "/comm").trimmed().toStdString());
    return names;
}

std::string listing(const Path& folder) {
    return QDir(folder)
        .entryList(QDir::AllEntries | QDir::Hidden | QDir::System | QDir::NoDotAndDotDot, QDir::Name)
        .join(' ')
        .toStdString();
}

} // namespace kp
