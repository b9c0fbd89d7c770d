#include "base/descriptor.h"

#include "base/failure.h"

#include <array>
#include <cerrno>
#include <cstring>

#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

namespace kp {

Descriptor& Descriptor::operator=(Descriptor&& other) noexcept {
    std::swap(m_number, other.m_number);
    return *this;
}

Descriptor::~Descriptor() {
    if (m_number >= 0)
        close(m_number);
}

std::size_t Descriptor::readSome(char* into, std::size_t size) const {
    return static_cast<std::size_t>(std::max<ssize_t>(0, TEMP_FAILURE_RETRY(read(m_number, into, size))));
}

bool Descriptor::writeAll(std::string_view bytes) const {
    while (!bytes.empty()) {
        // On a socket, send() reports a dead peer as an error, where write() would raise SIGPIPE.
        ssize_t written = send(m_number, bytes.data(), bytes.size(), MSG_NOSIGNAL);
        if (written < 0 && errno == ENOTSOCK)
            written = write(m_number, bytes.data(), bytes.size());
        if (written < 0 && errno != EINTR)
            return false;
        bytes.remove_prefix(static_cast<std::size_t>(std::max<ssize_t>(0, written)));
    }
    return true;
}

bool Descriptor::waitReadable(int milliseconds) const {
    pollfd request{m_number, POLLIN, 0};
    return TEMP_FAILURE_RETRY(poll(&request, 1, milliseconds)) > 0;
}

std::pair<Descriptor, Descriptor> Descriptor::pipe() {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0)
        fail(Status::Unsupported, "Cannot open a pipe: {}.", lastSystemError());
    return {Descriptor(ends[0]), Descriptor(ends[1])};
}

std::pair<Descriptor, Descriptor> Descriptor::socketPair() {
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
        fail(Status::Unsupported, "Cannot open a socket pair: {}.", lastSystemError());
    return {Descriptor(ends[0]), Descriptor(ends[1])};
}

std::string_view lastSystemError() {
    return std::strerror(errno);
}

} // namespace kp
