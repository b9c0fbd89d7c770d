#include "runner/server.h"

#include "base/lists.h"
#include "protocol/encoding.h"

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
    worker.post([this, number, work = std::move(work), unopened = m_unopened] {
        answer(m_channel, number, [&](Bytes& bulk) {
            if (unopened)
                throw Failure(*unopened);
            const Lock lock(m_workspaceMutex);
            return callingDriver([&] { return work(bulk); });
        });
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
        }
        return Done{};
    });
}

RunResult Server::run(const Run& request) {
    const auto program = m_compiler->find(request.program);
    if (!program || !program->result.succeeded)
        refuse("The program has not been built.");
    m_printf.beginRun();
    RunResult result;
    try {
        result = m_executor->run(*program, request);
    } catch (const std::exception&) {
        m_printf.endRun();
        throw;
    }
    if (m_printf.endRun())
        result.warnings.push_back(
            {Severity::Warning, fmt::format("The printf output was cut after {}.", humanBytes(PrintfRelay::limit))});
    return result;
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
                answerOn<Unlocked>(m_builds, number,
                                   [this, request](Bytes&) { return m_compiler->build(request.source); });
            },
            [&](const WarmUp&) {
                answerOn<Unlocked>(m_builds, number, [this](Bytes&) {
                    m_compiler->warmUp();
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
            [&](const MatchExpected&) {
                answerOn<Shared>(m_runs, number, [this](Bytes&) { return m_workspace->matchExpected(); });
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
                answerOn<Shared>(m_searches, number,
                                 [this, request](Bytes&) { return m_workspace->summarise(request.regions); });
            }};
        std::visit(dispatch, decode<RunnerRequest>(frame->header));
    }
}

} // namespace kp
