#include "workers/remote_elements.h"

#include "protocol/reading.h"

namespace kp {

RemoteElements::RemoteElements(std::shared_ptr<Peer> runner, const Plan& plan, std::size_t buffer, Role role)
    : Elements(Layout(plan.buffers.at(buffer).storage.type), plan.buffers[buffer].storage.shape),
      m_runner(std::move(runner)), m_buffer(buffer), m_role(role) {}

void RemoteElements::copy(Range range, std::byte* to) const {
    Bytes bulk;
    const std::size_t size = range.count * layout().size();
    if (m_runner->ask(ReadSlices{{{m_buffer, m_role, range}}}, {}, &bulk).at(0).values != size || bulk.size() < size)
        refuse("The buffer has no results now. Run first.");
    std::memcpy(to, bulk.data(), size);
}

} // namespace kp
