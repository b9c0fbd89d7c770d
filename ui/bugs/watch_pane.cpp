#include "ui/bugs/watch_pane.h"

#include "base/lists.h"
#include "data/number_text.h"
#include "document/qt_text.h"
#include "ui/theme/theme.h"
#include "ui/widgets/parts.h"

namespace kp {

class WatchGrid : public GridModel {
public:
    void display(const QString& expression, std::shared_ptr<const WatchResult> result) {
        m_result = std::move(result);
        if (!m_result || m_result->recording.sizes.global.empty())
            return setBands({});
        const LaunchSizes& sizes = m_result->recording.sizes;
        const bool isLine = sizes.global.size() == 1;
        const Range group = sizes.local.empty() ? Range()
                            : isLine            ? Range{sizes.local[0], 0}
                                                : Range{sizes.local[1], sizes.local[0]};
        m_layout = Layout(m_result->type);
        m_width = isLine ? 1 : sizes.global[0];
        setBands({{expression,
                   isLine ? "" : qs(m_result->type.name),
                   qs(m_result->type.name),
                   {},
                   {0, m_width},
                   product(sizes.global) / m_width,
                   group}});
    }

    void choose(std::uint64_t pass, bool dimmed) {
        m_pass = pass;
        m_dimmed = dimmed;
        emit changed();
    }

    QString rowTitle(std::uint64_t row) const override {
        const Sizes id = columnCount() > 0 ? m_result->recording.sizes.idOf(row * m_width) : Sizes{0};
        return id.size() == 3 ? QString("z %1, y %2").arg(id[2]).arg(id[1]) : QString::number(id.back());
    }

    QString columnTitle(std::uint64_t column) const override {
        const Sizes id = m_result->recording.sizes.idOf(column);
        return id.size() > 1 ? QString::number(id[0]) : QString();
    }

    GridCell cell(const CellPosition& position) const override {
        const std::uint64_t item = position.row * m_width + position.column;
        const std::byte* value = m_result->value(item, m_pass);
        if (!value) // Blank means that it never came by, which is not known of one that was not recorded.
            return {item >= m_result->recording.items ? "?" : "", GridCell::Tone::Plain, true};
        const Strings lanes = mapped(
            m_layout.fields(), [&](const Field& field) { return decimalText(field.scalar, value + field.offset); });
        return {qs(join(lanes, ", ")), GridCell::Tone::Plain, m_dimmed};
    }

    QString tip(const CellPosition& position) const override {
        const std::uint64_t item = position.row * m_width + position.column;
        return qs(fmt::format("Work-item {} came by {}.\n", describeId(m_result->recording.sizes.idOf(item)),
                              counted(m_result->visits(item), "time"))) +
               cell(position).text;
    }

private:
    std::shared_ptr<const WatchResult> m_result;
    Layout m_layout;
    std::uint64_t m_width = 1;
    std::uint64_t m_pass = 0;
    bool m_dimmed = false;
};

WatchPane::WatchPane(Workbench& workbench)
    : FrontObserver(workbench), m_grid(new WatchGrid), m_view(new GridView(*m_grid)),
      m_note(makeLabel("hint", "watchNote")) {
    m_grid->setParent(this);
    m_view->setHint(
        "Select an expression in the editor and press Watch (Ctrl+E), to see its value for every work-item.");
    m_expression->setObjectName("watchExpression");
    m_expression->setFont(codeFont());
    m_expression->setToolTip("Enter watches it again");
    m_place->setProperty("role", "hint");
    m_launch->setPrefix("launch ");
    m_launch->setKeyboardTracking(false);
    m_pass->setObjectName("watchPass");
    m_pass->setPageStep(1);
    m_tools->setLayout(makeRow({m_expression, m_place, m_launch, m_pass, m_passLabel}));
    m_tools->hide();
    m_note->hide();
    QVBoxLayout* column = makeColumn(this);
    column->addWidget(m_tools);
    column->addWidget(m_view, 1);
    column->addWidget(m_note);
    setFocusProxy(m_view);
    connect(m_expression, &QLineEdit::returnPressed, this, &WatchPane::requestAgain);
    connect(m_launch, &QSpinBox::valueChanged, this, &WatchPane::requestAgain);
    connect(m_pass, &QSlider::valueChanged, this, &WatchPane::showPass);
}

const GridModel& WatchPane::model() const {
    return *m_grid;
}

void WatchPane::enter() {
    const Watching& watching = source().part<Watching>();
    showAndObserve(watching, &Watching::changed, [&] { display(watching.point(), watching.result()); });
    observe(source(), &SourceModel::edited, [this] { showPass(m_pass->value()); });
    m_pass->setValue(source().part<Kept>().pass);
    m_view->setPlace(source().part<Kept>().place);
}

void WatchPane::leave() {
    source().part<Kept>() = {m_pass->value(), m_view->place()};
}

void WatchPane::display(const WatchPoint& point, std::shared_ptr<const WatchResult> result) {
    m_tools->setVisible(point.where.line > 0);
    m_expression->setText(qs(point.expression));
    m_place->setText(QString(" before line %1 ").arg(point.where.line));
    const QSignalBlocker blocker(m_launch);
    m_launch->setRange(1, result ? static_cast<int>(std::clamp<std::uint64_t>(result->recording.launches, 1, INT_MAX))
                                 : 1);
    m_launch->setValue(static_cast<int>(point.launch) + 1);
    m_launch->setVisible(m_launch->maximum() > 1);
    std::uint64_t passes = 1;
    for (std::uint64_t item = 0; result && item < result->recording.items; ++item)
        passes = std::max(passes, std::min(result->visits(item), result->recording.passes));
    m_pass->setRange(0, static_cast<int>(passes) - 1);
    m_pass->setVisible(passes > 1);
    m_passLabel->setVisible(passes > 1);
    m_note->setText(result ? qs(result->describeCut().empty()
                                    ? "A blank cell is a work-item that did not come by. Lines part the groups."
                                    : result->describeCut())
                           : "");
    m_note->setVisible(result != nullptr);
    m_grid->display(qs(point.expression), std::move(result));
    showPass(m_pass->value());
}

void WatchPane::showPass(int pass) {
    m_passLabel->setText(QString("pass %1 of %2").arg(pass + 1).arg(m_pass->maximum() + 1));
    m_grid->choose(pass, !source().part<Watching>().isCurrent());
}

void WatchPane::requestAgain() {
    auto& watching = source().part<Watching>();
    watching.watch({watching.point().where, m_expression->text().toStdString(),
                    static_cast<std::uint64_t>(m_launch->value() - 1)});
}

} // namespace kp
