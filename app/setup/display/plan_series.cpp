#include "setup/display/plan_series.h"

#include <array>

namespace kp {

std::vector<Series> seriesOf(const Plan& plan) {
    std::vector<Series> all;
    for (std::size_t index = 0; index < plan.buffers.size(); ++index) {
        const BufferPlan& buffer = plan.buffers[index];
        if (buffer.isRead || !buffer.isWritten || buffer.init != Recipe())
            all.push_back({index, Role::Start});
        if (buffer.isWritten)
            all.push_back({index, Role::Present});
        if (buffer.expect)
            all.push_back({index, Role::Wanted});
    }
    return all;
}

std::string nameOf(Role role) {
    return std::array{"input", "result", "expected"}.at(static_cast<std::size_t>(role));
}

std::string nameOf(const Plan& plan, const Series& series) {
    return plan.buffers.at(series.buffer).name + ' ' + nameOf(series.role);
}

} // namespace kp
