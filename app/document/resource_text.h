#pragma once

#include <QFile>

#include <string>

namespace kp {

/// A file that is built into the program, such as ":/kernels/basics/hello.cl"; empty if there is none.
inline std::string resourceText(const QString& path) {
    QFile file(path);
    return file.open(QFile::ReadOnly) ? file.readAll().toStdString() : "";
}

} // namespace kp
