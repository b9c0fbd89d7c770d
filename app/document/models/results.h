#pragma once

#include "jobs/run/outcome.h"

#include <QObject>

namespace kp {

/// What the runs of one source have left to look at.
class Results : public QObject {
    Q_OBJECT

public:
    enum class State {
        None,    ///< Nothing has run.
        Current, ///< The values belong to the text and the setup.
        Playing, ///< They change from frame to frame, and an edit does not outdate them.
        Stale,
    };

    /// The newest plan, and the runner that has it loaded. That is null once the buffers have been given up.
    const std::shared_ptr<const Plan>& plan() const { return m_plan; }
    const std::shared_ptr<Peer>& runner() const { return m_runner; }
    State state() const { return m_state; }
    bool areGivenUp() const { return m_state != State::None && !m_runner; }
    /// Of the newest run that gave values. It changes whenever they do.
    int serial() const { return m_serial; }
    const Outcome& values() const { return m_values; }
    /// Of the newest run that ended, however it did.
    const Outcome& lastRun() const { return m_lastRun; }
    /// Null unless the values on show are those of a check of the present text.
    const CheckReport* currentCheck() const {
        return m_state == State::Current && m_values.check ? &*m_values.check : nullptr;
    }
    /// The chosen device's newest build.
    const Outcome& build() const { return m_build; }
    /// What the log says: what a run found, or else what keeps the source from running. Nothing at first.
    const std::optional<Outcome>& log() const { return m_log; }
    const std::string& printed() const { return m_printed; }

    void setPlan(const Outcome& outcome);
    void setValues(const Outcome& outcome, State state);
    /// The same values, with their verdict.
    void setVerdict(const Outcome& outcome);
    void outdate();
    void setLastRun(const Outcome& outcome);
    void setBuild(const Outcome& outcome);
    void setLog(const Outcome& outcome);
    /// Puts a message in the log while a run goes on.
    void offer(const Message& message);
    void clearPrinted();
    void addPrinted(const std::string& text);
    /// Lets go of every runner. Verdicts and times stay.
    void giveUpBuffers();

signals:
    void planChanged();
    void valuesChanged();
    void outdated();
    void lastRunChanged();
    void buildChanged();
    void logChanged();
    void offered();
    void printCleared();
    void printAdded(const std::string& text);

private:
    std::shared_ptr<const Plan> m_plan;
    std::shared_ptr<Peer> m_runner;
    State m_state = State::None;
    int m_serial = 0;
    Outcome m_values;
    Outcome m_lastRun;
    Outcome m_build;
    std::optional<Outcome> m_log;
    std::string m_printed;
};

} // namespace kp
