#include "jobs/run/activity.h"

#include <array>

namespace kp {
namespace {

std::string_view nounFor(Activity activity) {
    return std::array{"build", "kernel", "transfer", "measurement", "export"}.at(static_cast<std::size_t>(activity));
}

} // namespace

std::string explainLoss(const PeerLost& loss, Activity activity, const Host& host) {
    // Commands such as ssh end alike for both.
    if (host.isRemote())
        return fmt::format("The link to {} dropped, or the {} crashed the runner there ({} ended with {}). {}",
                           host.machine, nounFor(activity), inQuotes(host.command), loss.ending.text(), loss.lastWords);
    if (loss.ending.wasKilled())
        return fmt::format("The runner was killed during the {}, by another program or for want of memory.",
                           nounFor(activity));
    if (activity != Activity::Kernel)
        return fmt::format("The driver crashed during the {} ({}). {}", nounFor(activity), loss.ending.text(), loss.lastWords);
    return fmt::format("The kernel crashed its runner ({}). {}", loss.ending.text(),
                       !loss.lastWords.empty() ? loss.lastWords
                                               : "The usual causes are an index far outside a buffer, a NULL pointer, "
                                                 "and a private array that is too large.");
}

std::string explainTimeout(Activity activity, Seconds limit) {
    return fmt::format(
        "The {} did not end within {}.{}", nounFor(activity), humanTime(1000 * limit.count()),
        activity == Activity::Kernel ? " Look for an endless loop, or a barrier that only some work-items reach." : "");
}

} // namespace kp
