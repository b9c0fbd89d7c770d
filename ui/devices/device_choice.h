#pragma once

#include "document/devices/device_list.h"

class QComboBox;

namespace kp {

/// For the toolbar.
QComboBox* makeDeviceChoice(DeviceList& devices);
/// Opens the dialog that edits the other machines.
void editHosts(QWidget* parent, DeviceList& devices);

} // namespace kp
