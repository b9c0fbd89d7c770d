#include "ui/log/log_dock.h"

namespace kp {

LogDock::LogDock(Workbench& workbench) : PaneDock("Log"), FrontObserver(workbench) {
    addPane(log, "Log");
    addPane(problems, "Problems");
    addPane(printed, "printf");
}

void LogDock::enter() {
    const Results& results = source().results();
    showAndObserve(results, &Results::logChanged, [this] { showLog(); });
    showAndObserve(source().problems(), &Problems::changed, [this] { showProblems(); });
    showAndObserve(results, &Results::printCleared, [&] {
        printed->reset();
        addPrinted(results.printed());
    });
    observe(results, &Results::printAdded, [this](const std::string& text) { addPrinted(text); });
    observe(results, &Results::offered, [this] { showPane(log); });
    observe(source().runs(), &Runs::finished, [this](const Outcome& outcome) { revealWhatMatters(outcome); });
}

void LogDock::showLog() {
    const std::optional<Outcome>& outcome = source().results().log();
    if (!outcome)
        return log->displayMessages({}, "Type or paste a kernel, and press Ctrl+Enter to run it.");
    if (!outcome->analysis && outcome->status == Status::Ok && !outcome->stopped)
        return log->displayMessages(outcome->messages);
    // A setup is edited in its panes; only one that cannot be read is opened as text.
    log->display(*outcome, [setup = QPointer(source().setup())](const Location& where) {
        return !setup || setup->problem() || where.file != setup->path();
    });
}

void LogDock::showProblems() {
    const Messages& messages = source().problems().messages();
    problems->displayMessages(messages, messages.empty() ? "No problems in the source." : "");
    const auto count = messages.size() - std::ranges::count(messages, Severity::Note, &Message::severity);
    setPaneTitle(problems, count == 0 ? "Problems" : QString("Problems (%1)").arg(count));
}

void LogDock::addPrinted(const std::string& text) {
    printed->add(text);
    setPaneTitle(printed, printed->length() == 0 ? "printf" : QString("printf (%1)").arg(printed->lineCount()));
}

void LogDock::revealWhatMatters(const Outcome& outcome) {
    if (outcome.status != Status::Ok || outcome.hasLinks())
        showPane(log);
    else if (printed->length() > 0 && !workbench().isLive() && outcome.messages.empty())
        showPane(printed);
}

} // namespace kp
