#pragma once

#include <stop_token>
#include <string>

namespace kp {

/// What a request does to a machine.
enum class Load { None, Work, Timing };

/// The right to put a load on a machine. Any amount of work may go on together, but a timing has the machine to itself.
class Turn {
public:
    /// Waits for the turn, but only until `stop`.
    Turn(const std::string& machine, Load load, const std::stop_token& stop);
    Turn(const Turn&) = delete;
    ~Turn();

private:
    int* m_holders = nullptr;
};

} // namespace kp
