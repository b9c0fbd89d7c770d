#pragma once

#include "jobs/trials/reference.h"

namespace kp {

/// Holds the results of a setup's own configuration, to verify others by when there is no [expect].
class Verifier {
public:
    /// Copies the results, so that they outlive the runner.
    explicit Verifier(const Outcome& own);

    /// Fails with Status::Mismatch if the results differ, and refuses results that cannot be compared.
    void verify(const Outcome& outcome) const;

private:
    std::vector<ReferenceBuffer> m_buffers;
    Strings m_changed; ///< Those whose values the run changed.
};

} // namespace kp
