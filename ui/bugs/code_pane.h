#pragma once

#include "document/models/front_observer.h"
#include "ui/log/text_view.h"

#include <QComboBox>
#include <QLabel>

namespace kp {

/// What the driver made of a kernel. It asks only while it is in view, as the answer can take as long as a build.
class CodePane : public QWidget, FrontObserver {
public:
    explicit CodePane(Workbench& workbench);

private:
    void enter() override;
    /// An outcome without a good build empties the pane.
    void display(const Outcome& outcome);
    void fetch();
    void showEvent(QShowEvent* event) override;

    std::weak_ptr<Peer> m_runner;
    std::string m_program;
    QComboBox* m_kernel = new QComboBox;
    QLabel* m_facts;
    TextView* m_text =
        new TextView("generatedCode", "The driver's code for a kernel appears here when the source builds.");
    JobTracker m_reads;
};

} // namespace kp
