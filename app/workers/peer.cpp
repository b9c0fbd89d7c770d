#include "workers/peer.h"

#include <array>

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

Peer::Peer(const Strings& command)
    : m_process(command), m_channel(m_process.socket(), m_process.socket()), m_errorReader([this] { collectErrors(); }),
      m_receiver([this] { receive(); }) {}

Peer::~Peer() {
    kill();
}

void Peer::kill() {
    m_alive = false;
    m_process.kill();
}

std::string Peer::takePrinted() {
    const std::lock_guard lock(m_mutex);
    return std::exchange(m_printed, {});
}

std::future<Frame> Peer::post(std::string header) {
    std::unique_lock lock(m_mutex);
    const std::uint32_t number = ++m_lastNumber;
    std::promise<Frame> promise;
    std::future<Frame> future = promise.get_future();
    if (m_ending) {
        promise.set_exception(loss());
        return future;
    }
    m_waiting.emplace(number, std::move(promise));
    lock.unlock();
    m_channel.send({Frame::Kind::Request, number, std::move(header)}); // If it has gone, receive() says so.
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
        while (std::optional<Frame> frame = folder ? m_channel.receive() : std::nullopt) {
            const std::lock_guard lock(m_mutex);
            if (frame->kind == Frame::Kind::Printed)
                m_printed += frame->header;
            else if (auto waiting = m_waiting.extract(frame->number))
                waiting.mapped().set_value(std::move(*frame));
        }
    } catch (const std::exception&) {
        refusal = currentFailure();
    }
    m_alive = false;
    const std::string ending = m_process.reap();
    m_errorReader.join();
    // A killed runner cannot tidy up after itself.
    if (std::error_code ignored; folder && folder->filename().string().starts_with(TemporaryFolder::prefix))
        remove_all(*folder, ignored);

    const std::lock_guard lock(m_mutex);
    m_ending = ending;
    m_refusal = refusal;
    for (auto& [number, promise] : m_waiting)
        promise.set_exception(loss());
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
