#include "ui/devices/device_choice.h"

#include "document/qt_text.h"
#include "ui/devices/device_tree.h"

#include <QComboBox>
#include <QInputDialog>

namespace kp {

QComboBox* makeDeviceChoice(DeviceList& devices) {
    auto* choice = new QComboBox;
    choice->setObjectName("deviceChoice");
    choice->setToolTip("The device to run on");
    choice->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    choice->setMinimumContentsLength(18);
    const auto fill = [choice, &devices] {
        choice->clear();
        choice->setPlaceholderText(devices.isSettled() ? "No device" : "Looking for devices…");
        for (const DeviceEntry& device : devicesOf(devices.catalogue()))
            choice->addItem(iconOf(device.info.type), qs(device.label()), qs(device.id));
        choice->setCurrentIndex(devices.chosen() ? choice->findData(qs(devices.chosen()->id)) : -1);
    };
    for (const auto signal : {&DeviceList::listChanged, &DeviceList::choiceChanged, &DeviceList::settled})
        QObject::connect(&devices, signal, choice, fill);
    QObject::connect(choice, &QComboBox::activated, &devices,
                     [choice, &devices] { devices.choose(choice->currentData().toString().toStdString()); });
    fill();
    return choice;
}

void editHosts(QWidget* parent, DeviceList& devices) {
    auto* dialog = new QInputDialog(parent);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle("Other machines");
    dialog->setLabelText("One command a line, each of which starts a runner and asks for no password:\n\n"
                         "    ssh gpu-box kernelpad-runner\n    srun --gres=gpu:1 kernelpad-runner\n");
    dialog->setOption(QInputDialog::UsePlainTextEditForTextInput);
    dialog->setTextValue(DeviceList::hosts().join('\n'));
    QObject::connect(dialog, &QInputDialog::textValueSelected, &devices, [&devices](const QString& text) {
        QStringList commands;
        for (const QString& line : text.split('\n'))
            if (!line.trimmed().isEmpty() && !commands.contains(line.trimmed()))
                commands << line.trimmed();
        devices.setHosts(commands);
    });
    dialog->open();
}

} // namespace kp
