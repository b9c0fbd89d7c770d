#include "ui/pictures/picture_chooser.h"

#include "base/lists.h"
#include "document/qt_text.h"
#include "ui/widgets/parts.h"

#include <QAbstractItemView>

namespace kp {
namespace {

QString labelOf(PictureKind kind) {
    return std::array{"Line", "Histogram", "Heat map", "Image", "Points"}[static_cast<std::size_t>(kind)];
}

/// Lists `items` in the box, and returns the one that the user wished for, if it is among them.
template <class Item, class Namer>
std::optional<Item> offer(QComboBox* box, const std::vector<Item>& items, Namer nameOfItem,
                          const std::optional<QString>& wish) {
    QStringList names;
    for (const Item& item : items)
        names << nameOfItem(item);
    // Only on a change, since plans come many times a second while a slider moves.
    if (box->property("names").toStringList() != names) {
        box->setProperty("names", names);
        box->clear();
        box->addItems(names);
        box->view()->setMinimumWidth(box->view()->sizeHintForColumn(0) + 24);
    }
    const qsizetype index = wish ? names.indexOf(*wish) : -1;
    return index < 0 ? std::nullopt : std::optional(items[index]);
}

} // namespace

PictureChooser::PictureChooser()
    : m_series(makeBox("pictureSeries", "The buffer to draw", &Wishes::series)),
      m_kind(makeBox("pictureKind", "How it is drawn", &Wishes::kind)),
      m_fields(makeBox("pictureFields", "Which numbers of each element", &Wishes::fields)),
      m_counterpart(
          makeBox("pictureCounterpart", "Show it beside another buffer, and their difference", &Wishes::counterpart)),
      m_groups(makeButton("showGroups", "grid", "Show the work-groups", [this] { emit changed(); })) {
    m_groups->setCheckable(true);
    m_counterpart->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed); // It has the room that the others leave.
    m_slice->setObjectName("pictureSlice");
    m_slice->setAccessibleName("Slice");
    m_slice->setMinimumWidth(50);
    connect(m_slice, &QSlider::valueChanged, this, &PictureChooser::changed);
    QHBoxLayout* row = makeRow({m_series, m_kind, m_fields, m_counterpart, m_slice, nullptr, m_groups});
    row->setStretchFactor(m_counterpart, 100);
    row->setStretchFactor(m_slice, 100);
    setLayout(row);
    layout()->setContentsMargins(0, 0, 0, 0);
    setWishes({});
}

QComboBox* PictureChooser::makeBox(const QString& name, const QString& tip, std::optional<QString> Wishes::*wish) {
    auto* box = new QComboBox;
    box->setObjectName(name);
    box->setToolTip(tip);
    box->setAccessibleName(tip);
    box->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    box->setMinimumWidth(fontMetrics().averageCharWidth() * 10);
    box->setMaximumWidth(fontMetrics().averageCharWidth() * 30);
    connect(box, &QComboBox::textActivated, this, [=, this](const QString& text) {
        if (box == m_series)
            m_wishes.kind.reset();
        if (box == m_series || box == m_kind)
            m_wishes.fields.reset();
        m_wishes.*wish = text;
        emit changed();
    });
    return box;
}

PictureChooser::Wishes PictureChooser::wishes() const {
    Wishes wishes = m_wishes;
    wishes.lastSlice = m_slice->maximum();
    wishes.slice = m_slice->value();
    wishes.showsGroups = m_groups->isChecked();
    return wishes;
}

void PictureChooser::setWishes(const Wishes& wishes) {
    m_wishes = wishes;
    const QSignalBlocker blocker(m_slice);
    m_slice->setMaximum(wishes.lastSlice);
    m_slice->setValue(wishes.slice);
    m_groups->setChecked(wishes.showsGroups);
    for (QWidget* part : findChildren<QWidget*>(Qt::FindDirectChildrenOnly))
        part->hide();
}

void PictureChooser::chooseSeries(const std::string& name) {
    if (m_series->currentText() != qs(name))
        emit m_series->textActivated(qs(name));
}

std::vector<PictureCanvas::Scene> PictureChooser::choose(const Plan& plan, const Setup& setup) {
    if (plan.buffers.empty())
        return {};
    const auto name = [&](const Series& series) { return qs(nameOf(plan, series)); };
    const std::optional<Series> wished = offer(m_series, seriesOf(plan), name, m_wishes.series);
    const Series series = wished ? *wished : kp::chooseSeries(plan, setup);
    m_series->setCurrentText(name(series));
    for (QWidget* part : std::initializer_list<QWidget*>{m_series, m_kind, m_groups})
        part->show();

    PictureCanvas::Scene scene{chooseDrawing(plan, setup, series)};
    const auto depth = static_cast<int>(std::min<std::uint64_t>(scene.choice.volume[2], INT_MAX));
    const QSignalBlocker blocker(m_slice);
    if (m_slice->maximum() != depth - 1) {
        m_slice->setMaximum(depth - 1);
        m_slice->setValue(depth / 2);
    }
    m_slice->setVisible(depth > 1);
    scene.slice = m_slice->value();
    if (depth > 1)
        scene.title = QString("z = %1").arg(scene.slice);

    scene.groups = groupsOver(plan, scene.choice);
    m_groups->setEnabled(scene.groups.has_value());
    m_groups->setToolTip(scene.groups ? "Show the work-groups, taking each cell for one work-item"
                                      : "Work-groups show for a launch whose local size is set");
    if (!m_groups->isChecked())
        scene.groups.reset();
    return withCounterpart(plan, scene);
}

PictureChoice PictureChooser::chooseDrawing(const Plan& plan, const Setup& setup, const Series& series) {
    using enum PictureKind;
    const Storage& storage = plan.buffers[series.buffer].storage;
    std::vector kinds{Line, Histogram, Heat, Image, Points};
    std::erase_if(kinds, [&](PictureKind kind) { return fieldChoices(storage, kind).empty(); });
    PictureChoice choice = choosePicture(plan, setup, series, offer(m_kind, kinds, labelOf, m_wishes.kind));
    m_kind->setCurrentText(labelOf(choice.kind));

    std::vector<FieldChoice> offered = fieldChoices(storage, choice.kind);
    if (std::ranges::find(offered, choice.fields, &FieldChoice::fields) == offered.end())
        offered.insert(offered.begin(), {join(namesOf(choice.fields), ", "), choice.fields});
    if (const auto wished = offer(
            m_fields, offered, [](auto& fields) { return qs(fields.name); }, m_wishes.fields))
        choice = choosePicture(plan, setup, series, choice.kind, wished->fields);
    m_fields->setCurrentIndex(
        static_cast<int>(std::ranges::find(offered, choice.fields, &FieldChoice::fields) - offered.begin()));
    m_fields->setVisible(offered.size() > 1);
    return choice;
}

std::vector<PictureCanvas::Scene> PictureChooser::withCounterpart(const Plan& plan, const PictureCanvas::Scene& scene) {
    std::vector<std::optional<Series>> others{std::nullopt};
    for (const Series& other : counterpartsOf(plan, scene.choice.series))
        others.emplace_back(other);
    const auto label = [&](const std::optional<Series>& other) {
        return other ? qs("Beside " + nameOf(plan, *other)) : QString("Alone");
    };
    const std::optional<Series> other =
        offer(m_counterpart, others, label, m_wishes.counterpart).value_or(std::nullopt);
    m_counterpart->setCurrentText(label(other));
    m_counterpart->setVisible(others.size() > 1);
    if (!other)
        return {scene};

    std::vector scenes(3, scene);
    scenes[0].choice.series = *other;
    const QString slice = scene.title.isEmpty() ? "" : ", " + scene.title;
    scenes[0].title = qs(nameOf(plan, *other)) + slice;
    scenes[1].title = qs(nameOf(plan, scene.choice.series));
    scenes[2].title = "difference";
    scenes[2].minus = other;
    PictureChoice& difference = scenes[2].choice;
    difference.scale.reset();
    difference.kind = difference.kind == PictureKind::Image    ? PictureKind::Heat
                      : difference.kind == PictureKind::Points ? PictureKind::Line
                                                               : difference.kind;
    return scenes;
}

} // namespace kp
