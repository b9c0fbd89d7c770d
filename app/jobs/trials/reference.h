#pragma once

#include "jobs/run/outcome.h"
#include "jobs/trials/doubt.h"
#include "protocol/surveying.h"

namespace kp {

/// What trials are judged against besides their own [expect]: the results of a run that counts as right.
/// It goes by the bytes that runs leave, and never by what Clang takes for an input or an output.
class Reference {
public:
    /// Leaves the judging to [expect].
    Reference() = default;
    /// Copies from a run, so that it outlives the runner. Where that expects nothing, it covers every buffer; otherwise
    /// those that are expected to equal another. `name` is for messages: "the setup's own configuration".
    Reference(const Outcome& right, std::string name);

    bool covers(const std::string& buffer) const;
    /// Whether its run changed any of the buffers that it covers.
    bool hasResults() const;

    /// Adds the matches to the outcome of a whole run, with their messages and status. Returns what keeps a match, with
    /// it or with [expect], from being proof. Any thread may call it.
    Doubts judge(Outcome& outcome) const;

private:
    struct Kept {
        std::string name;
        Storage storage;
        Tolerance tolerance;
        Fingerprint fingerprint;
        SharedElements values; ///< Null if the run left them as they started, which trials must then do too.
        Weakness weakness = Weakness::None;
    };

    void keep(const Outcome& right, const BufferPlan& buffer, Role role);
    void match(const Kept& kept, const BufferPlan& buffer, Outcome& outcome) const;

    std::string m_name;
    std::vector<Kept> m_kept;
    bool m_coversAll = false;
};

} // namespace kp
