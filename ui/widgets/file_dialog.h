#pragma once

#include "base/files.h"

#include <QWidget>

#include <optional>

namespace kp {

std::vector<Path> askForFiles(QWidget* parent, const QString& title, const Path& folder, const QString& filters,
                              bool several);
/// A name without an ending gets that of the chosen filter.
std::optional<Path> askForTarget(QWidget* parent, const QString& title, const Path& suggested, const QString& filters);

} // namespace kp
