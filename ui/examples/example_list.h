#pragma once

#include "document/files/document.h"

#include <QTreeWidget>

namespace kp {

/// The examples built into the program. `path` is one's place under kernels/, such as "basics/square.cl".
class ExampleList : public QTreeWidget {
    Q_OBJECT

public:
    ExampleList();

    /// A copy that can be edited freely.
    static OpenedFile open(const QString& path);
    /// The place of the picture of its result.
    static QString thumbnailOf(const QString& path);

signals:
    void chosen(const QString& path);
};

} // namespace kp
