#pragma once

#include "base/descriptor.h"
#include "base/files.h"

#include <functional>
#include <mutex>
#include <optional>

namespace kp {

/// Kernelpad's version, and a digest of the headers that define the messages.
std::string_view protocolVersion();

struct Frame {
    enum class Kind : std::uint32_t { Request, Reply, Failure, Printed };

    Kind kind = Kind::Request;
    std::uint32_t number = 0; ///< A reply carries its request's.
    std::string header;       ///< From encode().
    Bytes bulk;               ///< Raw data. Requests ask for it a piece at a time, which gives back-pressure.
};

/// Frames over a pair of descriptors. Any thread may send; one thread receives.
class Channel {
public:
    Channel(const Descriptor& input, const Descriptor& output) : m_input(input), m_output(output) {}

    /// The first thing that a helper program writes: its protocolVersion().
    void greet();
    /// Skips whatever a shell printed first, and refuses another version. False if none comes. `awaitInput` is called
    /// before each read, and may fail.
    bool awaitGreeting(const std::function<void()>& awaitInput = [] {});

    /// False if the other side has gone.
    bool send(const Frame& frame);
    /// Nothing at the end of the input; refuses what is not a frame.
    std::optional<Frame> receive();

private:
    bool readExactly(void* into, std::size_t size);

    const Descriptor& m_input;
    const Descriptor& m_output;
    std::mutex m_sending;
};

} // namespace kp
