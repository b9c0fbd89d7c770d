#include "base/parallel.h"

#include "base/system.h"

#include <atomic>
#include <mutex>
#include <thread>
#include <vector>

namespace kp {

void parallelFor(std::uint64_t count, const std::function<void(std::uint64_t)>& work) {
    std::atomic<std::uint64_t> next = 0;
    std::atomic<std::uint64_t> end = count;
    std::mutex mutex;
    std::exception_ptr error;

    const auto drain = [&] {
        for (std::uint64_t index = next++; index < end; index = next++) {
            try {
                work(index);
            } catch (...) {
                const std::lock_guard lock(mutex);
                if (index < end) {
                    end = index;
                    error = std::current_exception();
                }
            }
        }
    };
    {
        static const std::size_t cores = usableCores();
        std::vector<std::jthread> helpers;
        while (helpers.size() + 1 < std::min<std::uint64_t>(count, cores))
            helpers.emplace_back(drain);
        drain();
    }
    if (error)
        std::rethrow_exception(error);
}

} // namespace kp
