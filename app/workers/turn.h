#pragma once

#include <atomic>
#include <string>

namespace kp {

/// What a request does to a machine.
enum class Load { None, Work, Timing };

/// The right to put a load on a machine. Any amount of work may go on together, but a timing has the machine to itself.
class Turn {
public:
    /// Waits for the turn, but only while `isWanted` holds.
    Turn(const std::string& machine, Load load, const std::atomic<bool>& isWanted);
    Turn(const Turn&) = delete;
    ~Turn();

private:
    int* m_holders = nullptr;
};

} // namespace kp
