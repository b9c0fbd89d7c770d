#include "document/tools/watching.h"

namespace kp {

void Watching::watch(const WatchPoint& point) {
    const auto work = [this, point](RunContext& context) {
        const WatchOutcome watched =
            watchExpression(context.analyser, context.device, context.project, point, context.options);
        context.job.report([this, point, result = watched.result, revision = context.revision] {
            m_point = point;
            m_result = result;
            m_revision = revision;
            emit changed();
        });
        return watched.outcome;
    };
    m_source.whenDevicesAreListed([this, work] {
        m_source.runs().start({work, "Running" + m_source.runs().onDevice() + "…"});
    });
}

} // namespace kp
