#include "runner/server.h"

#include "base/lists.h"
#include "base/memory_cap.h"
#include "protocol/requests.h"
#include "protocol/wire/encoding.h"
#include "protocol/wire/giving_up.h"
#include "runner/building/generated_code.h"
#include "runner/depicting.h"
#include "runner/measuring/peaks.h"
#include "runner/measuring/sampling.h"
#include "runner/memory/effects.h"
#include "runner/surveying.h"

namespace kp {
namespace {

using Alone = std::unique_lock<std::shared_mutex>;
using Shared = std::shared_lock<std::shared_mutex>;

struct Unlocked {
    explicit Unlocked(std::shared_mutex&) {}
};

} // namespace

template <class Lock, class Work>
void Server::answerOn(Worker& worker, std::uint32_t number, Work work) {
    if constexpr (std::is_same_v<Lock, Alone>)
        std::exchange(m_summaries, {}).request_stop();
    const int forData = &worker == &m_builds ? 0 : 1;
    worker.post([this, number, forData, work = std::move(work), unopened = m_unopened] {
        m_dataTasks += forData;
        answer(m_channel, number, [&](Bytes& bulk) {
            if (unopened)
                throw Failure(*unopened);
            const Lock lock(m_workspaceMutex);
            return callingDriver([&] { return work(bulk); });
        });
        m_dataTasks -= forData;
    });
}

void Server::open(const OpenDevice& request, std::uint32_t number) {
    answer(m_channel, number, [&](Bytes&) {
        try {
            if (!m_device)
                callingDriver([&] { m_device.emplace(request); });
        } catch (const Failure& failure) {
            m_unopened = failure;
            throw;
        }
        if (std::exchange(m_unopened, std::nullopt)) {
            m_compiler.emplace(*m_device);
            m_workspace.emplace(*m_device);
            m_executor.emplace(*m_device, *m_workspace);
            m_checker.emplace(Checker::Surroundings{*m_device, *m_compiler, *m_workspace, *m_executor, m_printf});
        }
        return Done{};
    });
}

BuildResult Server::build(const ProgramSource& source) {
    static constexpr std::uint64_t limit = std::uint64_t{4} << 30;
    const auto end = [] {
        giveUp(GivingUp::SourceTooCostly,
               fmt::format("The driver's compiler was stopped at {} of memory. Look for macros "
                           "that multiply without end, or loops unrolled too far.",
                           humanBytes(limit)));
    };
    const MemoryCap cap(limit, end, [this] { return m_dataTasks > 0; });
    return m_compiler->build(source);
}

std::shared_ptr<const Program> Server::builtProgram(const std::string& key) {
    auto program = m_compiler->find(key);
    if (!program || !program->result.succeeded)
        refuse("The program has not been built.");
    return program;
}

void Server::prepareCheck(const PrepareCheck& request) {
    Shared lock(m_workspaceMutex);
    const Plan plan = m_workspace->plan();
    lock.unlock();
    m_checker->prepare(request, plan);
}

RunResult Server::execute(const Program& program, const Run& request) {
    m_recording = {};
    if (request.check != Run::Check::No)
        return m_checker->run(request.check);
    m_checker->forget();
    if (!request.recorder)
        return m_executor->run(program, request);
    Watcher watcher(*m_device, *request.recorder);
    RunResult result = m_executor->run(program, request, &watcher);
    m_recording = watcher.recording();
    return result;
}

std::shared_ptr<const Program> Server::programFor(const Run& request) {
    return m_programState.programFor(builtProgram(request.program), m_workspace->plan(), request.from, *m_compiler);
}

RunResult Server::run(const Run& request) {
    const auto program = request.check == Run::Check::No ? programFor(request) : builtProgram(request.program);
    m_printf.beginRun();
    RunResult result;
    try {
        result = execute(*program, request);
    } catch (const std::exception&) {
        m_printf.endRun();
        throw;
    }
    if (request.from == Run::From::Init)
        append(result.warnings, warningsOnProgramVariables(*m_device, *program, m_workspace->plan()));
    if (m_printf.endRun())
        result.warnings.push_back(
            {Severity::Warning, fmt::format("The printf output was cut after {}.", humanBytes(PrintfRelay::limit))});
    return result;
}

Timing Server::measure(const Measure& request) {
    const Run fromInit{request.program};
    m_workspace->keepStarts();
    return sampleRuns(request, [&] {
        RunResult result = m_executor->run(*programFor(fromInit), fromInit);
        // Each sample is then a program's first launch, and the host's time includes the driver's compiling.
        if (m_workspace->plan().hasProgramVariables)
            result.hostMilliseconds = result.milliseconds();
        return result;
    });
}

void Server::serve() {
    while (const std::optional<Frame> frame = m_channel.receive()) {
        const std::uint32_t number = frame->number;
        const auto dispatch = Overloaded{
            [&](const ListPlatforms&) {
                answer(m_channel, number, [](Bytes&) { return callingDriver(listPlatforms); });
            },
            [&](const OpenDevice& request) { open(request, number); },
            [&](const Build& request) {
                answerOn<Unlocked>(m_builds, number, [this, request](Bytes&) { return build(request.source); });
            },
            [&](const WarmUp&) {
                answerOn<Unlocked>(m_builds, number, [this](Bytes&) {
                    m_compiler->warmUp(m_workspaceMutex);
                    return Done{};
                });
            },
            [&](const CompileAhead& request) {
                answerOn<Shared>(m_builds, number, [this, request](Bytes&) {
                    const auto program = builtProgram(request.program);
                    m_compiler->compileAhead(*program, fixedLaunchesOf(*m_device, *program, m_workspace->plan()));
                    return Done{};
                });
            },
            [&](const KeepPrograms& request) {
                answerOn<Unlocked>(m_builds, number, [this, request](Bytes&) {
                    m_compiler->keep(request.programs);
                    return Done{};
                });
            },
            [&](const InspectFile& request) {
                answerOn<Unlocked>(m_runs, number, [this, request](Bytes&) { return m_workspace->inspect(request); });
            },
            [&](const LoadPlan& request) {
                answerOn<Alone>(m_runs, number, [this, request](Bytes&) {
                    m_workspace->load(request.plan);
                    return Done{};
                });
            },
            [&](const Run& request) {
                answerOn<Alone>(m_runs, number, [this, request](Bytes&) { return run(request); });
            },
            [&](const Measure& request) {
                answerOn<Alone>(m_runs, number, [this, request](Bytes&) { return measure(request); });
            },
            [&](const TimeTransfers&) {
                answerOn<Alone>(m_runs, number, [this](Bytes&) { return m_workspace->timeTransfers(); });
            },
            [&](const MeasurePeaks&) {
                answerOn<Alone>(m_runs, number, [this](Bytes&) { return measurePeaks(*m_device); });
            },
            [&](const DescribeMachine&) {
                answer(m_channel, number, [](Bytes&) {
                    return Machine{machineName(), machineRunners(), installedDrivers(true)};
                });
            },
            [&](const UseDriver& request) {
                answer(m_channel, number, [&](Bytes&) {
                    useOnlyDriver(request.library);
                    return Done{};
                });
            },
            [&](const StoreFile& request) {
                answer(m_channel, number, [&](Bytes&) {
                    storeCopy(request, frame->bulk);
                    return Done{};
                });
            },
            [&](const MatchExpected&) {
                answerOn<Shared>(m_runs, number, [this](Bytes&) { return m_workspace->matchExpected(); });
            },
            [&](const FindEffects& request) {
                answerOn<Shared>(m_runs, number, [this, request](Bytes&) { return effectsOf(*m_workspace, request); });
            },
            [&](const ReadSlices& request) {
                answerOn<Shared>(m_reads, number,
                                 [this, request](Bytes& bulk) { return m_workspace->read(request.slices, bulk); });
            },
            [&](const FindMismatch& request) {
                answerOn<Shared>(m_searches, number,
                                 [this, request](Bytes&) { return m_workspace->findMismatch(request); });
            },
            [&](const Summarise& request) {
                answerOn<Shared>(m_searches, number, [this, request, stop = m_summaries.get_token()](Bytes&) {
                    return m_workspace->summarise(request.regions, stop);
                });
            },
            [&](const Depict& request) {
                answerOn<Shared>(m_pictures, number,
                                 [this, request](Bytes& bulk) { return depict(*m_workspace, request, bulk); });
            },
            [&](const PointAt& request) {
                answerOn<Shared>(m_searches, number,
                                 [this, request](Bytes&) { return pointAt(*m_workspace, request); });
            },
            [&](const SurveyBuffer& request) {
                answerOn<Shared>(m_runs, number, [this, request](Bytes&) { return survey(*m_workspace, request); });
            },
            [&](const FingerprintBuffer& request) {
                answerOn<Shared>(m_runs, number,
                                 [this, request](Bytes&) { return fingerprint(*m_workspace, request); });
            },
            [&](const PrepareCheck& request) {
                answerOn<Unlocked>(m_builds, number, [this, request](Bytes&) {
                    prepareCheck(request);
                    return Done{};
                });
            },
            [&](const ReadCheckProgress&) {
                answer(m_channel, number, [&](Bytes&) { return m_checker ? m_checker->progress() : CheckProgress(); });
            },
            [&](const ReadCheckReport&) {
                answerOn<Shared>(m_reads, number, [this](Bytes&) { return m_checker->report(); });
            },
            [&](const ReadUnwritten& request) {
                answerOn<Shared>(m_reads, number, [this, request](Bytes&) { return m_checker->unwritten(request); });
            },
            [&](const WhoTouched& request) {
                answerOn<Alone>(m_runs, number, [this, request](Bytes&) { return m_checker->history(request); });
            },
            [&](const CellsOf& request) {
                answerOn<Alone>(m_runs, number, [this, request](Bytes&) { return m_checker->footprint(request.item); });
            },
            [&](const ReadRecording&) {
                answerOn<Unlocked>(m_runs, number, [this](Bytes&) { return std::exchange(m_recording, {}); });
            },
            [&](const ReadGeneratedCode& request) {
                answerOn<Unlocked>(m_builds, number, [this, request](Bytes&) {
                    return generatedCodeOf(*m_device, *builtProgram(request.program), request.kernel);
                });
            }};
        std::visit(dispatch, decode<RunnerRequest>(frame->header));
    }
}

} // namespace kp
