#include "ui/devices/device_tree.h"

#include "document/qt_text.h"
#include "ui/theme/theme.h"
#include "ui/widgets/parts.h"

#include <QHeaderView>
#include <QSettings>
#include <QTimer>

namespace kp {
namespace {

constexpr int idRole = Qt::UserRole;

QTreeWidgetItem* addItem(QTreeWidgetItem* parent, const QString& name, const std::optional<std::string>& value = {}) {
    auto* item = new QTreeWidgetItem(parent, {name, qs(value.value_or(""))});
    item->setFirstColumnSpanned(!value);
    for (const int column : {0, 1})
        item->setToolTip(column, plainTip(value ? name + ": " + qs(*value) : name));
    return item;
}

void addExtensions(QTreeWidgetItem* parent, const Strings& extensions) {
    QTreeWidgetItem* list = addItem(parent, "Extensions", std::to_string(extensions.size()));
    for (const std::string& extension : extensions)
        addItem(list, qs(extension));
}

/// Returns whether the item stays in view.
bool applyFilter(QTreeWidgetItem* item, const QString& text, bool parentMatches) {
    const bool matches = parentMatches || (item->text(0) + ' ' + item->text(1)).contains(text, Qt::CaseInsensitive);
    bool childShown = false;
    for (int index = 0; index < item->childCount(); ++index)
        childShown |= applyFilter(item->child(index), text, matches);
    item->setHidden(!matches && !childShown);
    item->setExpanded(!item->parent() || (!matches && childShown));
    return !item->isHidden();
}

} // namespace

QIcon iconOf(DeviceType type) {
    return icon(type == DeviceType::Gpu ? "gpu" : type == DeviceType::Simulator ? "check" : "cpu", &Theme::dim);
}

DeviceTree::DeviceTree(DeviceList& devices) : m_devices(devices) {
    m_filter->setObjectName("deviceFilter");
    m_filter->setPlaceholderText("Filter properties");
    m_filter->setClearButtonEnabled(true);
    m_tree->setObjectName("deviceTree");
    // The style's own empty box cannot be seen on a dark ground.
    m_tree->setStyleSheet("QTreeView::indicator:unchecked { border: 1px solid gray; width: 12px; height: 12px; }");
    m_tree->setColumnCount(2);
    m_tree->setHeaderHidden(true);
    m_tree->setIndentation(14);
    m_tree->setColumnWidth(0, 42 + 15 * fontMetrics().averageCharWidth());
    m_tree->header()->setMinimumSectionSize(40);
    m_tree->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    QVBoxLayout* column = makeColumn(this);
    column->addLayout(makeRow({m_filter}));
    column->addWidget(m_tree);
    setFocusProxy(m_filter);
    connect(m_filter, &QLineEdit::textChanged, this, &DeviceTree::filter);
    const auto choose = [this](const QTreeWidgetItem* item) {
        if (const QString id = item->data(0, idRole).toString(); !id.isEmpty())
            m_devices.choose(id.toStdString());
    };
    connect(m_tree, &QTreeWidget::itemActivated, this, choose);
    // A click that changes a tick does not also choose the device.
    const auto tickAtPress = std::make_shared<Qt::CheckState>();
    connect(m_tree, &QTreeWidget::itemPressed, this,
            [=](const QTreeWidgetItem* item) { *tickAtPress = item->checkState(0); });
    connect(m_tree, &QTreeWidget::itemClicked, this, [=](const QTreeWidgetItem* item) {
        if (item->checkState(0) == *tickAtPress)
            choose(item);
    });
    connect(m_tree, &QTreeWidget::itemChanged, this, [this](const QTreeWidgetItem* item) {
        if (const QString id = item->data(0, idRole).toString(); !id.isEmpty())
            m_devices.setTicked(id.toStdString(), item->checkState(0) == Qt::Checked);
    });

    connect(&devices, &DeviceList::listChanged, this, &DeviceTree::rebuild);
    connect(&devices, &DeviceList::choiceChanged, this, &DeviceTree::showChoice);
    rebuild();
}

void DeviceTree::showChoice() {
    const std::string id = m_devices.chosen() ? m_devices.chosen()->id : "";
    for (QTreeWidgetItemIterator item(m_tree); *item; ++item) {
        QFont font = m_tree->font();
        font.setBold((*item)->data(0, idRole).toString() == qs(id) && !id.empty());
        (*item)->setFont(0, font);
    }
}

void DeviceTree::rebuild() {
    m_tree->clear();
    QTreeWidgetItem* root = m_tree->invisibleRootItem();
    if (const std::string advice = adviceOnNoDevice({});
        m_devices.hasAllLocalDrivers() && !adviceOnNoDevice(m_devices.catalogue()).empty())
        addProblem(root, "No device", advice);
    for (const DriverListing& listing : m_devices.catalogue()) {
        auto device = listing.devices.cbegin();
        for (const PlatformInfo& platform : listing.platforms)
            addPlatform(platform, listing.host, device);
        if (!listing.problem.empty())
            addProblem(root, qs(listing.driver.name), listing.problem);
        else if (listing.platforms.empty())
            addItem(root, qs(listing.driver.name + ": asking…"));
    }
    showChoice();
    filter();
}

void DeviceTree::addPlatform(const PlatformInfo& platform, const Host& host,
                             std::vector<DeviceEntry>::const_iterator& device) {
    QTreeWidgetItem* item =
        addItem(m_tree->invisibleRootItem(), qs(host.isRemote() ? host.machine + ": " + platform.name : platform.name));
    for (const DeviceInfo& info : platform.devices) {
        QTreeWidgetItem* child = addItem(item, qs(info.name));
        child->setIcon(0, iconOf(info.type));
        child->setCheckState(0, m_devices.isTicked(*device) ? Qt::Checked : Qt::Unchecked);
        child->setData(0, idRole, qs(device->id));
        addItem(child, "Id", device++->id);
        for (const Property& property : info.properties)
            addItem(child, qs(property.name), property.value);
        addExtensions(child, info.target.extensions);
    }
    if (platform.devices.empty())
        addProblem(item, "No devices", adviceOnEmpty(platform));
    QTreeWidgetItem* about = addItem(item, "About the platform");
    addItem(about, "Vendor", platform.vendor);
    addItem(about, "Version", platform.version);
    addItem(about, "Profile", platform.profile);
    addExtensions(about, platform.extensions);
}

void DeviceTree::addProblem(QTreeWidgetItem* parent, const QString& title, const std::string& advice) {
    QTreeWidgetItem* item = addItem(parent, title);
    item->setIcon(0, icon("warning", &Theme::warning));
    // Items do not wrap, so the advice goes into a label that does.
    QTreeWidgetItem* line = addItem(parent == m_tree->invisibleRootItem() ? item : parent, {});
    QLabel* label = makeLabel("hint", "deviceAdvice");
    label->setText(qs(advice));
    label->setWordWrap(true);
    label->setAlignment(Qt::AlignTop);
    line->setSizeHint(0, {0, label->heightForWidth(200)});
    m_tree->setItemWidget(line, 0, label);
}

void DeviceTree::filter() {
    for (int index = 0; index < m_tree->topLevelItemCount(); ++index)
        applyFilter(m_tree->topLevelItem(index), m_filter->text().trimmed(), false);
}

} // namespace kp
