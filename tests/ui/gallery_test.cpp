#include "ui/theme/theme.h"
#include "window_support/user.h"

using namespace kp;

namespace {

/// The mean difference of a channel, from 0 to 255, once both are too small for details to count.
int distanceBetween(const QImage& a, const QImage& b) {
    const auto blurred = [](const QImage& image) {
        return image.scaled(8, 8, Qt::IgnoreAspectRatio, Qt::SmoothTransformation)
            .convertToFormat(QImage::Format_RGB888);
    };
    const QImage first = blurred(a);
    const QImage second = blurred(b);
    qsizetype sum = 0;
    for (qsizetype k = 0; k < first.sizeInBytes(); ++k)
        sum += std::abs(first.constBits()[k] - second.constBits()[k]);
    return static_cast<int>(sum / first.sizeInBytes());
}

} // namespace

class GalleryTest : public QObject {
    Q_OBJECT

private slots:
    /// With KERNELPAD_THUMBNAILS set, it saves the thumbnails in place of checking them.
    void everyExampleRunsFromItsListAndLooksLikeItsThumbnail() {
        const User user;
        applyScheme(Scheme::Dark);
        user.press("Ctrl+8");
        auto* canvas = user.find<PictureCanvas>("picture");
        int count = 0;
        bool hadPicture = false;
        for (QTreeWidgetItemIterator item(user.find<QTreeWidget>("examples"), QTreeWidgetItemIterator::NoChildren);
             *item; ++item, ++count) {
            user.clickItem(*item);
            user.waitUntilIdle();
            const QString path = "/kernels/" + ExampleList::thumbnailOf((*item)->data(0, Qt::UserRole).toString());
            QVERIFY2(user.status().contains(" match"), qPrintable(path + ": " + user.log()));
            const bool hasPicture = !user.editor().document().setup->setup().picture.buffer.empty();
            if (std::exchange(hadPicture, hasPicture) != hasPicture)
                QCOMPARE(canvas->isVisible(), hasPicture);
            user.press("Ctrl+9");
            QCOMPARE(user.label("pictureError"), "");
            canvas->setFixedSize(canvas->scene().choice.kind == PictureKind::Line ? QSize(220, 140) : QSize(330, 220));
            const auto frame = std::make_shared<int>();
            user.window().findChild<PicturePane*>()->fetchPictures(frame);
            EVENTUALLY(frame.use_count() == 1 && canvas->depiction());
            const QImage thumbnail = canvas->thumbnail({144, 96});
            if (qEnvironmentVariableIsSet("KERNELPAD_THUMBNAILS"))
                QVERIFY(thumbnail.save(KERNELPAD_SOURCE_DIR + path));
            else
                QVERIFY2(QFile::exists(':' + path) && distanceBetween(thumbnail, QImage(':' + path)) < 8,
                         qPrintable(path));
        }
        QVERIFY(count >= 23);
    }
};

WINDOW_SUITE(GalleryTest)
#include "gallery_test.moc"
