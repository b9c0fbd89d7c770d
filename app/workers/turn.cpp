#include "workers/turn.h"

#include <condition_variable>
#include <map>
#include <mutex>

namespace kp {
namespace {

struct Holders {
    int working = 0;
    int timing = 0;
};

struct Machines {
    std::mutex mutex;
    std::condition_variable_any freed;
    std::map<std::string, Holders> holders;
};

Machines& machines() {
    // Never destroyed, as a detached thread may still hold a turn when the program ends.
    static auto* all = new Machines;
    return *all;
}

} // namespace

Turn::Turn(const std::string& machine, Load load, const std::stop_token& stop) {
    if (load == Load::None)
        return;
    std::unique_lock lock(machines().mutex);
    Holders& holders = machines().holders[machine];
    machines().freed.wait(lock, stop,
                          [&] { return holders.timing == 0 && (load == Load::Work || holders.working == 0); });
    m_holders = load == Load::Timing ? &holders.timing : &holders.working;
    ++*m_holders;
}

Turn::~Turn() {
    if (!m_holders)
        return;
    const std::lock_guard lock(machines().mutex);
    --*m_holders;
    machines().freed.notify_all();
}

} // namespace kp
