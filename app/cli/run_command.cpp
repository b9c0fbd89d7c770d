#include "base/lists.h"
#include "cli/options.h"
#include "cli/outcome_report.h"
#include "jobs/run/run_job.h"
#include "jobs/saving/save_buffer.h"
#include "setup/planning/planner.h"
#include "setup/protected_files.h"

namespace kp {
namespace {

/// An inferred setup has a constant if a term or a parameter uses it.
void checkSettingsAreUsed(const RunJob& job, const CommandOptions& options) {
    Setup setup = job.project().setup;
    const Signature* kernel = findNamed(job.outcome().analysis->kernels, allLaunches(setup).at(0)->kernel);
    for (const std::string& setting : options.settings) {
        const std::string name = splitAssignment(setting, "--set").first;
        if (!mentions(setup, name) && !findNamed(setup.defines, name) && kernel && !findNamed(kernel->parameters, name))
            refuse("--set: the inferred setup has no constant {}.", inQuotes(name));
    }
}

struct BufferTarget {
    std::size_t buffer;
    Path path;
};

/// Whatever can be known to stop a save is refused before the run.
std::vector<BufferTarget> checkedSaves(const RunJob& job, const CommandOptions& options) {
    if (options.saves.empty())
        return {};
    const std::vector<BufferPlan>& buffers = job.outcome().plan->buffers;
    ProtectedFiles files(job.project(), job.source());
    return mapped(options.saves, [&](const std::string& save) {
        const auto assignment = splitAssignment(save, "--save");
        return within("--save", {}, [&] {
            BufferTarget target{indexOfBuffer(buffers, assignment.first), assignment.second};
            const Storage& storage = buffers[target.buffer].storage;
            files.claimForSaving(target.path);
            requireSavable(target.path, Layout(storage.type), storage.shape);
            return target;
        });
    });
}

Outcome runFile(const std::string& file, AnalyserClient& analyser, DeviceLink& device, const CommandOptions& options) {
    Outcome outcome;
    try {
        Project project = loadProject(file, options);
        const bool inferred = project.setup.steps.empty();
        RunJob job(analyser, device, std::move(project), jobOptionsOf(options));
        if (!job.prepare())
            return job.outcome();
        if (inferred)
            checkSettingsAreUsed(job, options);
        const std::vector<BufferTarget> saves = checkedSaves(job, options);
        job.run();
        outcome = job.outcome();
        for (const auto& [buffer, path] : saves)
            if (outcome.run)
                append(outcome.messages, saveBuffer(outcome.runner, *outcome.plan, buffer, Role::Present, path));
    } catch (const std::exception&) {
        outcome.add(currentFailure());
    }
    return outcome;
}

/// Spares later commands the builds. The results are printed by now, so it is given little time, and cannot fail.
void keepPrograms(Peer& runner, const Strings& programs) {
    try {
        runner.ask(KeepPrograms{programs}, Seconds(0.5));
    } catch (const Failure&) {
        return;
    }
}

} // namespace

int runCommand(const CommandOptions& options) {
    AnalyserClient analyser;
    std::map<std::shared_ptr<Peer>, Strings> programsRun;
    const auto run = [&](const std::string& file, DeviceLink& device) {
        const Outcome outcome = runFile(file, analyser, device, options);
        std::erase_if(programsRun, [](const auto& entry) { return entry.first.use_count() == 1; });
        if (outcome.run && outcome.status <= Status::Mismatch)
            programsRun[outcome.runner].push_back(outcome.build->key);
        return reportOf(outcome, file, device.device().label(), options.json);
    };
    return forEachFileAndDevice(options, run, [&] {
        for (const auto& [runner, programs] : programsRun)
            keepPrograms(*runner, programs);
    });
}

} // namespace kp
