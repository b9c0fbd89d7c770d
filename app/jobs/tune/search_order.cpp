#include "jobs/tune/search_order.h"

#include <random>

namespace kp {

SearchOrder::SearchOrder(const SweepSpace& space, Kind kind) : m_remaining(space.configurations) {
    if (kind == Kind::Shuffled)
        std::ranges::shuffle(m_remaining, std::mt19937_64(1));
    std::ranges::reverse(m_remaining);
}

Configuration SearchOrder::takeNext() {
    Configuration next = std::move(m_remaining.back());
    m_remaining.pop_back();
    return next;
}

} // namespace kp
