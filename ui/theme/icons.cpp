#include "ui/theme/theme.h"

#include <QFile>
#include <QIconEngine>
#include <QPainter>
#include <QPixmapCache>
#include <QSvgRenderer>

namespace kp {
namespace {

/// Takes its colour when it is drawn, so icons need not be set again when the theme changes.
class ThemedIcon : public QIconEngine {
public:
    ThemedIcon(QString name, QColor Theme::*colour) : m_name(std::move(name)), m_colour(colour) {}

    QIconEngine* clone() const override { return new ThemedIcon(m_name, m_colour); }

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State state) override {
        painter->drawPixmap(rect, pixmap(rect.size() * painter->device()->devicePixelRatio(), mode, state));
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State) override {
        const QColor colour = mode == QIcon::Disabled ? theme().faint
                              : m_colour              ? theme().*m_colour
                                                      : QColor(Qt::white);
        const QString key = m_name + colour.name() + QString::number(size.width());
        QPixmap pixmap;
        if (QFile file(":/resources/icons/" + m_name + ".svg");
            !QPixmapCache::find(key, &pixmap) && file.open(QFile::ReadOnly)) {
            pixmap = QPixmap(size);
            pixmap.fill(Qt::transparent);
            QPainter painter(&pixmap);
            QSvgRenderer(file.readAll().replace("currentColor", colour.name().toLatin1())).render(&painter);
            painter.end();
            QPixmapCache::insert(key, pixmap);
        }
        return pixmap;
    }

private:
    QString m_name;
    QColor Theme::*m_colour;
};

} // namespace

QIcon icon(const QString& name, QColor Theme::*colour) {
    return QIcon(new ThemedIcon(name, colour));
}

QIcon whiteIcon(const QString& name) {
    return icon(name, nullptr);
}

} // namespace kp
