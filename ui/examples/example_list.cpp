#include "ui/examples/example_list.h"

#include "document/qt_text.h"

#include <QDir>

namespace kp {
namespace {

std::string resource(const QString& path) {
    QFile file(":/kernels/" + path);
    return file.open(QFile::ReadOnly) ? file.readAll().toStdString() : "";
}

} // namespace

ExampleList::ExampleList() {
    setObjectName("examples");
    ensurePolished(); // Or the rows are measured without the style sheet's padding.
    setHeaderHidden(true);
    setIndentation(14);
    for (const QString& folder : QDir(":/kernels").entryList(QDir::Dirs)) {
        auto* group = new QTreeWidgetItem(this, {folder.left(1).toUpper() + folder.mid(1)});
        for (const QString& name : QDir(":/kernels/" + folder).entryList({"*.cl"})) {
            // An example begins with its title, and then says what it shows.
            const QString path = folder + '/' + name;
            const QString comment = qs(resource(path)).section("\n\n", 0, 0).remove("//");
            auto* item = new QTreeWidgetItem(group, {comment.section('\n', 0, 0).trimmed()});
            item->setData(0, Qt::UserRole, path);
            item->setToolTip(0, plainTip(comment.section('\n', 1).simplified()));
        }
        group->sortChildren(0, Qt::AscendingOrder);
        group->setExpanded(true);
    }
    for (const auto signal : {&QTreeWidget::itemClicked, &QTreeWidget::itemActivated})
        connect(this, signal, this, [this](const QTreeWidgetItem* item) {
            if (item->parent())
                emit chosen(item->data(0, Qt::UserRole).toString());
        });
}

OpenedFile ExampleList::open(const QString& path) {
    return newSource(path.section('/', -1).toStdString(), resource(path),
                     resource(qs(setupPathFor(path.toStdString()).string())));
}

} // namespace kp
