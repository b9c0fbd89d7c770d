#pragma once

#include "protocol/plan.h"
#include "protocol/series.h"
#include "workers/peer.h"

namespace kp {

/// A buffer of a runner's present plan, read over the link a piece at a time.
class RemoteElements final : public Elements {
public:
    RemoteElements(std::shared_ptr<Peer> runner, const Plan& plan, std::size_t buffer, Role role);

    void copy(Range range, std::byte* to) const override;

private:
    std::shared_ptr<Peer> m_runner;
    std::size_t m_buffer;
    Role m_role;
};

} // namespace kp
