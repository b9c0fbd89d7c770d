#include "workers/peer.h"

#include "base/stopwatch.h"
#include "protocol/wire/giving_up.h"

#include <array>
#include <deque>

namespace kp {
namespace {

/// Our own marked line if there is one; else the last line, which is where a driver's failed assertion is.
std::string lastWordsIn(std::string_view errors) {
    const std::size_t mark = errors.rfind(lastWordsMark);
    if (mark != std::string_view::npos) {
        errors.remove_prefix(mark + lastWordsMark.size());
        return std::string(takeLine(errors));
    }
    const std::string_view line = trimmed(errors).substr(trimmed(errors).rfind('\n') + 1);
    return line.empty() || line.ends_with("generated.") ? ""
                                                        : fmt::format("Its last words were: {}", line.substr(0, 400));
}

} // namespace

PeerLost::PeerLost(Ending ending, std::string lastWords)
    : Failure(Status::Crashed,
              std::string(trimmed(fmt::format("A helper process ended ({}). {}", ending.text(), lastWords)))),
      ending(ending), lastWords(std::move(lastWords)) {}

PeerTimedOut::PeerTimedOut(Seconds timeout)
    : Failure(Status::Timeout, fmt::format("It did not end within {}.", humanTime(1000 * timeout.count()))) {}

void failStopped() {
    refuse("Stopped.");
}

Peer::Peer(const Strings& command, Host host)
    : m_host(std::move(host)), m_process(command, m_host.isRemote() ? Process::Origin::Foreign : Process::Origin::Ours),
      m_channel(m_process.socket(), m_process.socket()), m_errorReader([this] { collectErrors(); }),
      m_receiver([this] { receive(); }) {
    if (!m_host.library.empty())
        send(UseDriver{m_host.library});
}

Peer::~Peer() {
    kill();
}

void Peer::kill() {
    m_death.request_stop();
    // A killed srun would leave its job running. Closing the link ends the runner, and receive() kills what lingers.
    if (m_host.isRemote())
        hangUp(m_process.socket());
    else
        m_process.kill();
}

std::string Peer::takePrinted() {
    const std::lock_guard lock(m_mutex);
    return std::exchange(m_printed, {});
}

void Peer::share(const std::string& path, Timeout timeout) {
    if (!m_host.isRemote())
        return;
    const InputFile file(path);
    if (const std::lock_guard lock(m_mutex); m_sharedStamps[path] == file.stamp())
        return;
    // Several pieces are on their way at once, so that reading, sending and storing overlap.
    constexpr std::uint64_t pieceSize = 1 << 20;
    constexpr std::size_t mostUnanswered = 16;
    std::deque<Ticket<Done>> unanswered;
    for (std::uint64_t offset = 0; offset == 0 || offset < file.size(); offset += pieceSize) {
        Bytes piece(std::min(pieceSize, file.size() - offset));
        file.read(offset, piece);
        const StoreFile request{path, offset == 0};
        unanswered.push_back({post(encode(RunnerKinds::Pointer(&request)), Load::None, {}, std::move(piece))});
        for (; unanswered.size() > (offset + pieceSize < file.size() ? mostUnanswered : 0); unanswered.pop_front())
            wait(std::move(unanswered.front()), timeout);
    }
    const std::lock_guard lock(m_mutex);
    m_sharedStamps[path] = file.stamp();
}

std::future<Frame> Peer::post(std::string header, Load load, const std::stop_token& stop, Bytes bulk) {
    const std::stop_source unwanted;
    const std::stop_callback onStop(stop, [&] { unwanted.request_stop(); });
    const std::stop_callback onDeath(m_death.get_token(), [&] { unwanted.request_stop(); });
    auto turn = std::make_unique<Turn>(m_host.machine, load, unwanted.get_token());
    if (stop.stop_requested())
        failStopped();
    std::unique_lock lock(m_mutex);
    const std::uint32_t number = ++m_lastNumber;
    std::promise<Frame> promise;
    std::future<Frame> future = promise.get_future();
    if (m_ending) {
        promise.set_exception(loss());
        return future;
    }
    m_waiting.emplace(number, Waiting{std::move(promise), std::move(turn)});
    lock.unlock();
    m_channel.send(
        {Frame::Kind::Request, number, std::move(header), std::move(bulk)}); // If it has gone, receive() says so.
    return future;
}

bool Peer::awaitAnswer(const std::future<Frame>& frame, Timeout timeout, const std::stop_token& stop) {
    const Seconds betweenLooks(stop.stop_possible() ? 0.01 : 3600);
    const Stopwatch waited;
    const auto timeLeft = [&] { return timeout ? *timeout - Seconds(waited.milliseconds() / 1000) : betweenLooks; };
    while (frame.wait_for(std::min(betweenLooks, timeLeft())) == std::future_status::timeout) {
        if (stop.stop_requested())
            return false;
        if (timeout && timeLeft() <= Seconds(0)) {
            kill();
            frame.wait(); // Until all that it printed has been received.
            throw PeerTimedOut(*timeout);
        }
    }
    return true;
}

std::string Peer::await(std::future<Frame>& frame, Timeout timeout, Bytes* bulk) {
    awaitAnswer(frame, timeout, {});
    Frame reply = frame.get();
    if (reply.kind == Frame::Kind::Failure)
        throw decode<Failure>(reply.header);
    if (bulk)
        *bulk = std::move(reply.bulk);
    return std::move(reply.header);
}

bool Peer::awaitGreeting() {
    if (!m_host.isRemote())
        return m_channel.awaitGreeting();
    const Stopwatch waited;
    const bool hasGreeted = m_channel.awaitGreeting([&] {
        constexpr int millisecondsBetweenLooks = 50;
        do {
            if (m_process.wantsTerminal())
                fail(Status::Unsupported,
                     "It asked a question, as ssh does for a password or a new host's key, and cannot be answered "
                     "here. Run it in a terminal and settle that first: accept the key, and use ssh-copy-id or "
                     "ssh-add.");
            if (Seconds(waited.milliseconds() / 1000) > m_host.longestStart)
                fail(Status::Timeout, "No runner answered within {}.", humanTime(1000 * m_host.longestStart.count()));
        } while (!m_process.socket().waitReadable(millisecondsBetweenLooks));
    });
    limitSilence(m_process.socket(), m_host.longestSilence);
    return hasGreeted;
}

void Peer::receive() {
    bool hasGreeted = false;
    std::optional<Failure> refusal;
    try {
        hasGreeted = awaitGreeting();
        while (std::optional<Frame> frame = hasGreeted ? m_channel.receive() : std::nullopt) {
            const std::lock_guard lock(m_mutex);
            if (frame->kind == Frame::Kind::Printed)
                m_printed += frame->header;
            else if (auto waiting = m_waiting.extract(frame->number))
                waiting.mapped().reply.set_value(std::move(*frame));
        }
        if (hasGreeted && m_host.isRemote() && isAlive() && !m_process.socket().waitReadable(0))
            fail(Status::Crashed, "The link to {} was silent for {}, so it was closed. The next run opens it again.",
                 m_host.machine, humanTime(1000 * m_host.longestSilence.count()));
    } catch (const std::exception&) {
        refusal = currentFailure();
    }
    // With no runner to see the link close, nothing else would end the command.
    const bool isStuck = refusal || (!hasGreeted && !isAlive());
    m_death.request_stop();
    if (m_host.isRemote()) {
        if (isStuck) {
            kill();
            m_process.askToEnd();
        }
        constexpr int graceMilliseconds = 2000;
        awaitHangUp(m_process.errors(), graceMilliseconds);
    }
    const Ending ending = m_process.reap();
    m_errorReader.join();

    const std::lock_guard lock(m_mutex);
    m_ending = ending;
    m_refusal = refusal;
    for (auto& [number, waiting] : m_waiting)
        waiting.reply.set_exception(loss());
    m_waiting.clear();
}

void Peer::collectErrors() {
    constexpr std::size_t kept = 4096;
    std::array<char, kept> text{};
    while (const std::size_t count = m_process.errors().readSome(text.data(), text.size())) {
        m_errors.append(text.data(), count);
        m_errors.erase(0, m_errors.size() - std::min(m_errors.size(), kept));
    }
}

std::exception_ptr Peer::loss() const {
    if (m_refusal)
        return std::make_exception_ptr(*m_refusal);
    const std::string lastWords = lastWordsIn(m_errors);
    for (const auto& [reason, status] : {std::pair(GivingUp::CannotServe, Status::Unsupported),
                                         std::pair(GivingUp::SourceTooCostly, Status::BuildError)})
        if (m_ending->exitStatus == static_cast<int>(reason) && containsText(m_errors, lastWordsMark))
            return std::make_exception_ptr(PeerGaveUp(status, lastWords));
    return std::make_exception_ptr(PeerLost(*m_ending, lastWords));
}

} // namespace kp
