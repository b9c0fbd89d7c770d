#include "protocol/wire/channel.h"

#include "base/failure.h"
#include "base/text.h"

namespace kp {
namespace {

constexpr std::string_view greeting = "kernelpad-protocol ";

struct Prefix {
    Frame::Kind kind;
    std::uint32_t number;
    std::uint32_t headerSize;
    std::uint32_t bulkSize;
};

constexpr std::size_t largestPart = 1 << 30;

} // namespace

std::string_view protocolVersion() {
    return KERNELPAD_VERSION "+" KERNELPAD_PROTOCOL_DIGEST;
}

void Channel::greet() {
    m_output.writeAll(fmt::format("\n{}{}\n", greeting, protocolVersion()));
}

bool Channel::awaitGreeting(const std::function<void()>& awaitInput) {
    constexpr std::size_t longestBanner = 1 << 16;
    std::string line;
    for (std::size_t seen = 0; seen < longestBanner; ++seen) {
        awaitInput();
        char c = 0;
        if (!readExactly(&c, 1))
            return false;
        if (c != '\n') {
            line.push_back(c);
        } else if (line.starts_with(greeting)) {
            if (const std::string theirs = split(line, ' ').at(1); theirs != protocolVersion())
                fail(Status::Unsupported,
                     "A helper program is of version {}, and this Kernelpad is {}, so they would misunderstand each "
                     "other. Install both from the same release or build.",
                     inQuotes(theirs), inQuotes(protocolVersion()));
            return true;
        } else {
            line.clear();
        }
    }
    return false;
}

bool Channel::send(const Frame& frame) {
    if (frame.header.size() > largestPart || frame.bulk.size() > largestPart)
        refuse("More than {} cannot be sent at once. Put large data in a file.", humanBytes(largestPart));
    const Prefix prefix{frame.kind, frame.number, static_cast<std::uint32_t>(frame.header.size()),
                        static_cast<std::uint32_t>(frame.bulk.size())};
    const std::string start = std::string(asText(std::as_bytes(std::span(&prefix, 1)))) + frame.header;
    const std::lock_guard lock(m_sending);
    return m_output.writeAll(start) && m_output.writeAll(asText(frame.bulk));
}

std::optional<Frame> Channel::receive() {
    Prefix prefix{};
    if (!readExactly(&prefix, sizeof prefix))
        return std::nullopt;
    if (prefix.kind > Frame::Kind::Printed || prefix.headerSize > largestPart || prefix.bulkSize > largestPart)
        fail(Status::Crashed, "A helper program sent something that is not a message.");
    // Room is made as the bytes come, since a damaged size would claim gigabytes.
    const auto readPart = [this](auto& part, std::size_t size) {
        for (std::size_t done = 0; done < size; done = part.size()) {
            part.resize(std::min(size, std::max<std::size_t>(4 * done, 16 << 20)));
            if (!readExactly(&part[done], part.size() - done))
                return false;
        }
        return true;
    };
    Frame frame{prefix.kind, prefix.number};
    if (!readPart(frame.header, prefix.headerSize) || !readPart(frame.bulk, prefix.bulkSize))
        return std::nullopt;
    return frame;
}

bool Channel::readExactly(void* into, std::size_t size) {
    for (std::size_t done = 0; done < size;) {
        const std::size_t count = m_input.readSome(static_cast<char*>(into) + done, size - done);
        if (count == 0)
            return false;
        done += count;
    }
    return true;
}

} // namespace kp
