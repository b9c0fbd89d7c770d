#include "ui/window/main_window.h"

#include <QApplication>

int main(int argc, char** argv) {
    const QApplication application(argc, argv);
    QApplication::setOrganizationName("kernelpad");
    QApplication::setApplicationName("kernelpad");
    QApplication::setApplicationVersion(KERNELPAD_VERSION);
    kp::MainWindow window(QApplication::arguments().mid(1));
    window.show();
    return QApplication::exec();
}
