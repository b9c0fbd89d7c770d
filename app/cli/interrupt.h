#pragma once

#include <thread>

namespace kp {

/// While it lives, the first Ctrl+C asks for a stop, so that what is done gets printed. A second ends the program.
class StopOnInterrupt {
public:
    StopOnInterrupt();

    std::stop_token token() const { return m_stop.get_token(); }

private:
    std::stop_source m_stop;
    std::jthread m_listener;
};

} // namespace kp
