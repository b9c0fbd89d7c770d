#include "document/background/reading.h"

namespace kp {

JobTracker::Work reading(std::shared_ptr<Peer> runner, IfLost ifLost, std::function<Delivery(Peer&)> read) {
    if (!runner)
        return nullptr;
    return [runner = std::move(runner), ifLost, read = std::move(read)](const Job& job) -> Delivery {
        const std::stop_callback onStop(job.stop, [&] { runner->kill(); });
        try {
            return read(*runner);
        } catch (const Failure&) {
            if (ifLost == IfLost::Fail || runner->isAlive())
                throw;
            return nullptr;
        }
    };
}

} // namespace kp
