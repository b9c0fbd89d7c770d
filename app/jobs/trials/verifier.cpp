#include "jobs/trials/verifier.h"

#include "base/lists.h"
#include "setup/planning/planner.h"
#include "workers/remote_elements.h"

namespace kp {

Verifier::Verifier(const Outcome& own) : m_buffers(referenceOf(own)) {
    // Inputs are left out, or every configuration would have to read them back.
    std::erase_if(m_buffers, [&](auto& buffer) { return !findNamed(own.plan->buffers, buffer.name)->isWritten; });
    for (ReferenceBuffer& buffer : m_buffers) {
        const Elements& values = *buffer.values;
        Bytes bytes(values.byteSize());
        values.copyInParallel({0, values.count()}, bytes.data());
        buffer.values = std::make_shared<StoredElements>(values.layout(), values.shape(), std::move(bytes));
        const RemoteElements start(own.runner, *own.plan, indexOfBuffer(own.plan->buffers, buffer.name), Role::Start);
        if (Matcher(*buffer.values, start, {.ulp = 0}).result().mismatches > 0)
            m_changed.push_back(buffer.name);
    }
}

void Verifier::verify(const Outcome& outcome) const {
    // A buffer whose size follows the configuration may be scratch space, so long as some result can be compared.
    bool isVerified = m_changed.empty();
    for (const ReferenceBuffer& buffer : m_buffers) {
        const std::optional<Difference> difference = differenceFrom(buffer, outcome);
        if (difference && difference->result.first)
            throw difference->asFailure("the setup's own configuration");
        isVerified |= difference && contains(m_changed, buffer.name);
    }
    if (!isVerified)
        refuse("It cannot be verified, as {} has another type or shape than in the setup's own configuration. Give "
               "the setup expected values.",
               join(m_changed, ", "));
}

} // namespace kp
