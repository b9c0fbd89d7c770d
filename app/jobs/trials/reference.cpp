#include "jobs/trials/reference.h"

#include "base/lists.h"
#include "jobs/run/match_notes.h"
#include "workers/remote_elements.h"

namespace kp {
namespace {

SharedElements resultsOf(const Outcome& outcome, const BufferPlan& buffer) {
    return std::make_shared<RemoteElements>(outcome.runner, *outcome.plan, &buffer - outcome.plan->buffers.data(),
                                            Role::Present);
}

} // namespace

std::vector<ReferenceBuffer> referenceOf(const Outcome& outcome) {
    return mapped(outcome.plan->buffers, [&](const BufferPlan& buffer) {
        return ReferenceBuffer{buffer.name, resultsOf(outcome, buffer),
                               buffer.expect ? buffer.expect->tolerance : Tolerance()};
    });
}

std::optional<Difference> differenceFrom(const ReferenceBuffer& reference, const Outcome& outcome) {
    const BufferPlan* buffer = findNamed(outcome.plan->buffers, reference.name);
    if (!buffer || buffer->storage.type != reference.values->layout().type() ||
        buffer->storage.shape != reference.values->shape())
        return std::nullopt;
    const SharedElements values = resultsOf(outcome, *buffer);
    const auto matcher = std::make_shared<const Matcher>(*values, *reference.values, reference.tolerance);
    return Difference{reference.name, matcher->result(), values, reference.values, matcher};
}

Failure Difference::asFailure(std::string_view source) const {
    return {Status::Mismatch, describeMatch(result, name, values->layout(), source).front().text};
}

} // namespace kp
