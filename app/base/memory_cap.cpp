#include "base/memory_cap.h"

#include <condition_variable>
#include <fstream>

#include <unistd.h>

namespace kp {
namespace {

/// Without mapped files.
std::int64_t residentBytes() {
    std::int64_t reserved = 0;
    std::int64_t resident = 0;
    std::int64_t ofFiles = 0;
    std::ifstream("/proc/self/statm") >> reserved >> resident >> ofFiles;
    return (resident - ofFiles) * sysconf(_SC_PAGESIZE);
}

/// False if the wait was cut short.
bool awaitNextLook(const std::stop_token& stop) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any().wait_for(lock, stop, std::chrono::milliseconds(20), [] { return false; });
    return !stop.stop_requested();
}

} // namespace

MemoryCap::MemoryCap(std::uint64_t bytes, std::function<void()> onExcess, std::function<bool()> isExcused)
    : m_watcher([bytes, onExcess = std::move(onExcess), isExcused = std::move(isExcused)](const std::stop_token& stop) {
          std::int64_t growth = 0;
          for (std::int64_t before = residentBytes(); awaitNextLook(stop);) {
              const std::int64_t now = residentBytes();
              if (!isExcused())
                  growth += now - before;
              before = now;
              if (growth > static_cast<std::int64_t>(bytes))
                  return onExcess();
          }
      }) {}

} // namespace kp
