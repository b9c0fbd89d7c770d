#include "ui/examples/example_list.h"

#include "document/qt_text.h"
#include "document/resource_text.h"

#include <QDir>
#include <QPainter>
#include <QPainterPath>
#include <QStyledItemDelegate>

namespace kp {
namespace {

constexpr int pathRole = Qt::UserRole;
constexpr QSize thumbnailSize(72, 48);
constexpr int margin = 4;

std::string resource(const QString& path) {
    return resourceText(":/kernels/" + path);
}

/// An example's thumbnail, with its title wrapped beside it. Thumbnails are read only when they come into view.
class Card : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        if (!index.parent().isValid())
            return QStyledItemDelegate::sizeHint(option, index) + QSize(0, 6);
        return {thumbnailSize.width(), std::max(thumbnailSize.height(), 3 * option.fontMetrics.height()) + 2 * margin};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        if (!index.parent().isValid())
            return QStyledItemDelegate::paint(painter, option, index);
        painter->save();
        if (option.state.testFlag(QStyle::State_Selected))
            painter->fillRect(option.rect, option.palette.highlight());
        const QRect inner = option.rect.adjusted(0, margin, -margin, -margin);
        const QRect frame(inner.topLeft(), thumbnailSize.scaled(inner.size(), Qt::KeepAspectRatio));
        painter->setPen(option.palette.color(QPalette::Text));
        painter->drawText(inner.adjusted(frame.width() + 8, 0, 0, 0), Qt::AlignVCenter | Qt::TextWordWrap,
                          index.data().toString());
        QPainterPath outline;
        outline.addRoundedRect(frame, 4, 4);
        const qreal ratio = painter->device()->devicePixelRatio();
        const QPixmap thumbnail(":/kernels/" + ExampleList::thumbnailOf(index.data(pathRole).toString()));
        painter->setRenderHint(QPainter::Antialiasing);
        painter->setClipPath(outline, Qt::IntersectClip);
        if (!thumbnail.isNull())
            painter->drawPixmap(
                frame, thumbnail.scaled(frame.size() * ratio, Qt::IgnoreAspectRatio, Qt::SmoothTransformation));
        painter->restore();
    }
};

} // namespace

ExampleList::ExampleList() {
    setObjectName("examples");
    setHeaderHidden(true);
    setIndentation(10);
    setVerticalScrollMode(ScrollPerPixel);
    setItemDelegate(new Card(this));
    QFont heading = font();
    heading.setBold(true);
    for (const auto& [folder, title] : {std::pair("gallery", "Gallery"), std::pair("basics", "Basics"),
                                        std::pair("pipelines", "Pipelines"), std::pair("speed", "Speed")}) {
        auto* group = new QTreeWidgetItem(this, {title});
        group->setFont(0, heading);
        for (const QString& name : QDir(QString(":/kernels/") + folder).entryList({"*.cl"})) {
            // An example begins with its title, and then says what it shows.
            const QString path = folder + ('/' + name);
            const QString comment = qs(resource(path)).section("\n\n", 0, 0).remove("//");
            auto* item = new QTreeWidgetItem(group, {comment.section('\n', 0, 0).trimmed()});
            item->setData(0, pathRole, path);
            item->setToolTip(0, plainTip(comment.section('\n', 1).simplified()));
        }
        group->sortChildren(0, Qt::AscendingOrder);
        group->setExpanded(true);
    }
    for (const auto signal : {&QTreeWidget::itemClicked, &QTreeWidget::itemActivated})
        connect(this, signal, this, [this](const QTreeWidgetItem* item) {
            if (item->parent())
                emit chosen(item->data(0, pathRole).toString());
        });
}

QString ExampleList::thumbnailOf(const QString& path) {
    return path.section('.', 0, -2) + ".png";
}

OpenedFile ExampleList::open(const QString& path) {
    OpenedFile file = newSource(path.section('/', -1).toStdString(), resource(path),
                                resource(qs(setupPathFor(path.toStdString()).string())));
    file.document.example = path.toStdString();
    return file;
}

} // namespace kp
