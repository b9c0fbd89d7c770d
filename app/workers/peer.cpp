#include "workers/peer.h"

#include "base/system.h"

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

PeerLost::PeerLost(std::string ending, std::string lastWords)
    : Failure(Status::Crashed, std::string(trimmed(fmt::format("A helper process ended ({}). {}", ending, lastWords)))),
      ending(std::move(ending)), lastWords(std::move(lastWords)) {}

Peer::Peer(const Strings& command, Host host)
    : m_host(std::move(host)), m_process(command), m_channel(m_process.socket(), m_process.socket()),
      m_errorReader([this] { collectErrors(); }), m_receiver([this] { receive(); }) {
    if (!m_host.library.empty())
        send(UseDriver{m_host.library});
}

Peer::~Peer() {
    kill();
}

void Peer::kill() {
    m_alive = false;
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
        unanswered.push_back({post(encode(RunnerRequest(StoreFile{path, offset == 0})), Load::None, std::move(piece))});
        for (; unanswered.size() > (offset + pieceSize < file.size() ? mostUnanswered : 0); unanswered.pop_front())
            wait(std::move(unanswered.front()), timeout);
    }
    const std::lock_guard lock(m_mutex);
    m_sharedStamps[path] = file.stamp();
}

std::future<Frame> Peer::post(std::string header, Load load, Bytes bulk) {
    auto turn = std::make_unique<Turn>(m_host.machine, load, m_alive);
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

std::string Peer::await(std::future<Frame>& frame, Timeout timeout, Bytes* bulk) {
    if (timeout && frame.wait_for(*timeout) == std::future_status::timeout) {
        kill();
        frame.wait(); // Until all that it printed has been received.
        fail(Status::Timeout, "It did not end within {}.", humanTime(1000 * timeout->count()));
    }
    Frame reply = frame.get();
    if (reply.kind == Frame::Kind::Failure)
        throw decode<Failure>(reply.header);
    if (bulk)
        *bulk = std::move(reply.bulk);
    return std::move(reply.header);
}

void Peer::receive() {
    std::optional<Path> folder;
    std::optional<Failure> refusal;
    try {
        folder = m_channel.awaitGreeting();
        if (m_host.isRemote()) // Only now: before its greeting, a runner may be waiting in a scheduler's queue.
            limitSilence(m_process.socket(), m_host.longestSilence);
        while (std::optional<Frame> frame = folder ? m_channel.receive() : std::nullopt) {
            const std::lock_guard lock(m_mutex);
            if (frame->kind == Frame::Kind::Printed)
                m_printed += frame->header;
            else if (auto waiting = m_waiting.extract(frame->number))
                waiting.mapped().reply.set_value(std::move(*frame));
        }
        if (folder && m_host.isRemote() && m_alive && !m_process.socket().waitReadable(0))
            fail(Status::Crashed, "The link to {} was silent for {}, so it was closed. The next run opens it again.",
                 m_host.machine, humanTime(1000 * m_host.longestSilence.count()));
    } catch (const std::exception&) {
        refusal = currentFailure();
    }
    m_alive = false;
    if (m_host.isRemote()) {
        if (refusal)
            kill();
        constexpr int graceMilliseconds = 2000;
        awaitHangUp(m_process.errors(), graceMilliseconds);
    }
    const std::string ending = m_process.reap();
    m_errorReader.join();
    // A killed runner cannot tidy up after itself.
    if (std::error_code ignored;
        folder && !m_host.isRemote() && folder->filename().string().starts_with(TemporaryFolder::prefix))
        remove_all(*folder, ignored);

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
    return m_refusal ? std::make_exception_ptr(*m_refusal)
                     : std::make_exception_ptr(PeerLost(*m_ending, lastWordsIn(m_errors)));
}

} // namespace kp
