#include "jobs/run/outcome.h"

namespace kp {

void Outcome::add(const Failure& failure) {
    status = std::max(status, failure.status);
    messages.push_back(failure.message);
}

const Message* Outcome::firstError() const {
    const auto error = std::ranges::find(messages, Severity::Error, &Message::severity);
    return error == messages.end() ? nullptr : &*error;
}

const MatchResult* Outcome::matchOf(std::size_t buffer) const {
    if (!matches)
        return nullptr;
    const auto found = std::ranges::find(*matches, buffer, &BufferMatch::buffer);
    return found == matches->end() ? nullptr : &found->result;
}

std::string Outcome::summary() const {
    if (!run)
        return {};
    const double milliseconds = run->kernelMilliseconds();
    const bool isLastFrame = !run->isWholeRun && run->frame.passes > 0;
    Strings parts{!check ? (isLastFrame ? "ran its last part in " : "ran in ") + humanTime(milliseconds)
                         : (run->isPartial ? "partial check: " : "checked: ") +
                               (run->faults.empty() ? "no findings" : counted(run->faults.size(), "finding"))};
    const bool hasRates = run->isWholeRun && !check;
    if (hasRates && milliseconds > 0 && plan->bytesMoved > 0)
        parts.push_back(humanNumber(plan->bytesMoved / milliseconds / 1e6) + " GB/s");
    if (hasRates && milliseconds > 0 && plan->flops > 0)
        parts.push_back(humanNumber(plan->flops / milliseconds / 1e6) + " GFLOP/s");
    std::uint64_t values = 0;
    std::uint64_t mismatches = 0;
    for (const BufferMatch& match : matches.value_or(std::vector<BufferMatch>())) {
        values += match.result.values;
        mismatches += match.result.mismatches;
    }
    if (mismatches > 0)
        parts.push_back(
            fmt::format("{} of {} differ{}", mismatches, counted(values, "value"), mismatches == 1 ? "s" : ""));
    else if (values > 0)
        parts.push_back(values == 1 ? "the value matches" : fmt::format("all {} values match", values));
    return join(parts, " · ");
}

} // namespace kp
