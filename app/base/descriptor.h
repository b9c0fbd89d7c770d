#pragma once

#include <string_view>
#include <utility>

namespace kp {

/// Owns a file descriptor.
class Descriptor {
public:
    explicit Descriptor(int number = -1) : m_number(number) {}
    Descriptor(Descriptor&& other) noexcept : m_number(std::exchange(other.m_number, -1)) {}
    Descriptor& operator=(Descriptor&& other) noexcept;
    ~Descriptor();

    int number() const { return m_number; }

    /// Waits for some bytes and returns how many came; 0 at the end or on an error.
    std::size_t readSome(char* into, std::size_t size) const;
    /// False on an error, with errno set.
    bool writeAll(std::string_view bytes) const;
    /// Whether a read would return at once. A negative time waits without limit.
    bool waitReadable(int milliseconds) const;

    /// The reading end, then the writing end.
    static std::pair<Descriptor, Descriptor> pipe();
    static std::pair<Descriptor, Descriptor> socketPair();

private:
    int m_number;
};

/// What errno says, in words.
std::string_view lastSystemError();

} // namespace kp
