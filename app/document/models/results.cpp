#include "document/models/results.h"

namespace kp {
namespace {

/// Only the buffers on show keep a runner alive.
Outcome withoutRunner(Outcome outcome) {
    outcome.runner = nullptr;
    return outcome;
}

} // namespace

void Results::setPlan(const Outcome& outcome) {
    if (outcome.runner != m_runner && m_state == State::Current)
        outdate();
    m_plan = outcome.plan;
    m_runner = outcome.runner;
    emit planChanged();
}

void Results::setValues(const Outcome& outcome, State state) {
    m_state = state;
    ++m_serial;
    setVerdict(outcome);
}

void Results::setVerdict(const Outcome& outcome) {
    m_values = withoutRunner(outcome);
    emit valuesChanged();
}

void Results::outdate() {
    if (m_state != State::None)
        m_state = State::Stale;
    emit outdated();
}

void Results::setLastRun(const Outcome& outcome) {
    m_lastRun = withoutRunner(outcome);
    emit lastRunChanged();
}

void Results::setBuild(const Outcome& outcome) {
    m_build = outcome;
    emit buildChanged();
}

void Results::setLog(const Outcome& outcome) {
    m_log = withoutRunner(outcome);
    emit logChanged();
}

void Results::offer(const Message& message) {
    setLog({.messages = {message}});
    emit offered();
}

void Results::clearPrinted() {
    m_printed.clear();
    emit printCleared();
}

void Results::addPrinted(const std::string& text) {
    constexpr std::size_t mostKept = 16 << 20; // Each frame of Play may print as much as a run.
    if (text.empty())
        return;
    if (m_printed.size() > mostKept)
        clearPrinted();
    m_printed += text;
    emit printAdded(text);
}

void Results::giveUpBuffers() {
    m_runner = m_build.runner = nullptr;
    emit planChanged();
    emit buildChanged();
}

} // namespace kp
