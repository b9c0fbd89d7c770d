#pragma once

#include "jobs/run/activity.h"
#include "jobs/run/inspect.h"
#include "jobs/run/outcome.h"
#include "protocol/timing.h"
#include "setup/trial.h"

namespace kp {

/// Takes a project from text to results on one device. It blocks, so the window calls it on the device's worker.
class RunJob {
public:
    enum class Stage { Planned, Built, Ran };

    struct Options {
        bool guess = false;     ///< Infer what the setup leaves open, where otherwise that is an error.
        bool withUsage = false; ///< Find out which buffers are read and written.
        std::string kernel;     ///< For a setup with no steps.
        Trial given;            ///< Values that the user has put into the setup for this job; they must have an effect.
        Timeout timeout;        ///< For each build and each run.
        std::stop_token stop;
        std::function<void(Stage, const Outcome&)> progress = [](Stage, const Outcome&) {};
    };

    RunJob(AnalyserClient& analyser, DeviceLink& device, Project project, Options options);

    /// Plans, loads and builds, and runs nothing. False if something is wrong.
    bool prepare();
    /// After prepare(), if no run is asked for yet: readies the launches too, without waiting, and runs nothing.
    void compileAhead() const;
    /// After prepare(): runs the steps, matches the results, and looks for what they may hide.
    void run(Run request = {});
    /// After a run, which warms up: times the steps again and again. Nothing if that fails.
    std::optional<Timing> measure(Seconds budget, std::optional<double> toBeat = {});

    const Outcome& outcome() const { return m_outcome; }
    /// With what was guessed.
    const Project& project() const { return m_project; }
    /// After prepare(): what the driver was given.
    const ProgramSource& source() const { return m_source; }

    /// Runs `work` so that Stop can end it, and records its failure.
    bool attempt(Activity activity, const std::function<void()>& work);

private:
    void analyseAndPlan();
    void checkBuild();
    void agreeOnTypes();
    void match();
    void findEffects(bool hasEndedFromInit);
    bool isGuessed() const;
    void suspectGuess();

    AnalyserClient& m_analyser;
    DeviceLink& m_device;
    Project m_project;
    Options m_options;
    bool m_listsGuesses; ///< A caller that asks for guesses shows them itself.
    ProgramSource m_source;
    Messages m_planMessages;
    std::optional<Failure> m_planFailure;
    Outcome m_outcome;
};

} // namespace kp
