#include "jobs/run/outcome.h"

#include "base/lists.h"

namespace kp {
namespace {

std::string findingsSummaryOf(const RunResult& run, const CheckReport& report) {
    const std::size_t gaps = report.unchecked.size();
    const std::size_t warnings = std::ranges::count(run.warnings, Severity::Warning, &Message::severity) - gaps;
    Strings parts;
    if (!run.faults.empty())
        parts.push_back(counted(run.faults.size(), "finding"));
    if (warnings > 0)
        parts.push_back(counted(warnings, "warning"));
    if (gaps > 0)
        parts.push_back(counted(gaps, "place") + " not checked");
    return fmt::format("{}: {}", run.isPartial ? "partial check" : "checked",
                       parts.empty() ? "no findings" : join(parts, ", "));
}

Strings speedSummaryOf(const RunResult& run, const Plan& plan) {
    if (run.isWholeRun && run.steps.empty())
        return {"no kernel ran"};
    const double milliseconds = run.milliseconds();
    const bool isLastFrame = !run.isWholeRun && run.frame.passes > 0;
    Strings parts{fmt::format("ran {}in {}{}", isLastFrame ? "its last part " : "", humanTime(milliseconds),
                              run.usesHostClock() ? " by the host's clock" : "")};
    for (const auto& [work, unit] : {std::pair(plan.bytesMoved, " GB/s"), std::pair(plan.flops, " GFLOP/s")})
        if (run.isWholeRun && milliseconds > 0 && work > 0)
            parts.push_back(humanNumber(work / milliseconds / 1e6) + unit);
    return parts;
}

Strings matchSummaryOf(const std::vector<BufferMatch>& matches) {
    std::uint64_t values = 0;
    std::uint64_t mismatches = 0;
    for (const BufferMatch& match : matches) {
        values += match.result.values;
        mismatches += match.result.mismatches;
    }
    if (mismatches > 0)
        return {fmt::format("{} of {} differ{}", mismatches, counted(values, "value"), mismatches == 1 ? "s" : "")};
    if (values == 0)
        return {};
    return {values == 1 ? "the value matches" : fmt::format("all {} values match", values)};
}

Strings effectsSummaryOf(const RunEffects& effects) {
    Strings parts;
    for (const NonFinite kind : {NonFinite::NaN, NonFinite::Infinity}) {
        std::uint64_t count = 0;
        for (const MadeNonFinite& made : effects.nonFinite)
            count += made.kind == kind ? made.cells.count : 0;
        if (count > 0)
            parts.push_back("made " + countedNonFinite(count, kind));
    }
    if (effects.isAllUnchanged)
        parts.emplace_back("changed no buffer");
    return parts;
}

} // namespace

Outcome Outcome::of(const Failure& failure) {
    return {failure.status, {failure.message}};
}

bool Outcome::hasLinks() const {
    return std::ranges::any_of(messages, [](const Message& message) { return !message.fixes.empty(); });
}

bool Outcome::isClean() const {
    return status == Status::Ok && run && !run->steps.empty() && effects.nonFinite.empty() && !effects.isAllUnchanged;
}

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
    Strings parts = check ? Strings{findingsSummaryOf(*run, *check)} : speedSummaryOf(*run, *plan);
    if (matches)
        append(parts, matchSummaryOf(*matches));
    append(parts, effectsSummaryOf(effects));
    return join(parts, " · ");
}

} // namespace kp
