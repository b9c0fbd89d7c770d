#include "ui/bugs/code_pane.h"

#include "document/background/reading.h"
#include "document/qt_text.h"
#include "protocol/generated_code.h"
#include "ui/widgets/parts.h"

namespace kp {

CodePane::CodePane(Workbench& workbench) : FrontObserver(workbench), m_facts(makeLabel("hint", "kernelFacts")) {
    m_kernel->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_kernel->setPlaceholderText("No kernel");
    QHBoxLayout* row = makeRow({m_kernel, m_facts});
    row->setStretchFactor(m_facts, 1);
    QVBoxLayout* column = makeColumn(this);
    column->addLayout(row);
    column->addWidget(m_text);
    setFocusProxy(m_text);
    connect(&m_reads, &JobTracker::failed, this,
            [this](const Failure& failure) { m_facts->setText(qs(failure.message.text)); });
    connect(m_kernel, &QComboBox::activated, this, &CodePane::fetch);
}

void CodePane::enter() {
    showAndObserve(source().results(), &Results::buildChanged, [this] { display(source().results().build()); });
}

void CodePane::display(const Outcome& outcome) {
    const bool built = outcome.build && outcome.build->succeeded;
    if (built && outcome.build->key == m_program && outcome.runner == m_runner.lock())
        return;
    m_runner = built ? outcome.runner : nullptr;
    m_program = built ? outcome.build->key : "";
    const QString chosen = m_kernel->currentText();
    m_kernel->clear();
    for (const DriverKernel& kernel : built ? outcome.build->kernels : std::vector<DriverKernel>())
        m_kernel->addItem(qs(kernel.name));
    m_kernel->setCurrentIndex(std::max(0, m_kernel->findText(chosen)));
    fetch();
}

void CodePane::showEvent(QShowEvent*) {
    if (m_text->length() == 0)
        fetch();
}

void CodePane::fetch() {
    m_reads.drop();
    m_text->reset();
    m_facts->clear();
    if (!isVisible() || m_kernel->count() == 0)
        return;
    const ReadGeneratedCode request{m_program, m_kernel->currentText().toStdString()};
    m_reads.start(reading(m_runner.lock(), IfLost::KeepQuiet, [this, request](Peer& runner) -> Delivery {
        return [this, code = runner.ask(request)] {
            m_text->add(code.text);
            m_facts->setText(
                qs(fmt::format("private memory {} · local memory {} · groups up to {}", humanBytes(code.privateMemory),
                               humanBytes(code.localMemory), code.largestGroup)));
        };
    }));
}

} // namespace kp
