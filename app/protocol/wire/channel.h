#pragma once

#include "base/descriptor.h"
#include "base/files.h"

#include <mutex>
#include <optional>

namespace kp {

/// Begins a line on a dying helper's standard error that is meant for the user.
inline constexpr std::string_view lastWordsMark = "kernelpad: ";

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

    /// The first thing that a helper program writes: its version, and the temporary folder that it made.
    void greet(const Path& folder);
    /// Skips whatever a shell printed first, refuses another version, and returns that folder.
    std::optional<Path> awaitGreeting();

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
