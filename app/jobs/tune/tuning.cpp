#include "jobs/tune/tuning.h"

#include "base/lists.h"
#include "jobs/compare/timing_text.h"

#include <cmath>

namespace kp {
namespace {

double rankOf(const Evaluation& evaluation) {
    return evaluation.timing ? evaluation.timing->median() : HUGE_VAL;
}

Strings verdictCells(const Tuning& tuning, const Evaluation& evaluation) {
    if (std::string_view reason = evaluation.reason; !evaluation.timing)
        return {std::string(nameOf(evaluation.status)), "", std::string(takeLine(reason))};
    const std::string unverified = evaluation.doubts.empty() ? "" : describe(evaluation.doubts) + "; ";
    return {tuning.doubts.empty() ? "ok" : "unverified", describe(*evaluation.timing),
            unverified + describeSampling(*evaluation.timing)};
}

} // namespace

std::vector<const Evaluation*> Tuning::ranking() const {
    auto ranked = mapped(evaluations, [](const Evaluation& evaluation) { return &evaluation; });
    std::ranges::stable_sort(ranked, [](const Evaluation* a, const Evaluation* b) {
        // Equal times keep their order, so that the first is quickest().
        return a->timing || b->timing ? rankOf(*a) < rankOf(*b) : a->configuration < b->configuration;
    });
    return ranked;
}

const Evaluation* Tuning::quickest() const {
    const auto first = std::ranges::min_element(evaluations, {}, rankOf);
    return first != evaluations.end() && first->timing ? &*first : nullptr;
}

Tuning::Standing Tuning::standing() const {
    if (!quickest())
        return Standing::NoneRight;
    return doubts.empty() ? Standing::Verified : Standing::Unverified;
}

const Evaluation* Tuning::best() const {
    return doubts.empty() ? quickest() : nullptr;
}

Status Tuning::status() const {
    if (quickest())
        return Status::Ok;
    if (evaluations.empty())
        return failure.value_or(Status::Timeout);
    return std::ranges::max(evaluations, {}, &Evaluation::status).status;
}

std::string Tuning::summary() const {
    if (!space)
        return {};
    Strings parts{fmt::format("{} of {} tried", evaluations.size(), space->configurations.size())};
    if (const auto failed = std::ranges::count_if(evaluations, [](auto& evaluation) { return !evaluation.timing; }))
        parts.push_back(fmt::format("{} failed", failed));
    if (left)
        parts.push_back(fmt::format("about {:.0f} s left", std::ceil(left->count())));
    if (const Evaluation* leader = quickest()) {
        if (!doubts.empty())
            parts.push_back("no winner, as " + describe(doubts));
        parts.push_back(fmt::format("{} {} at {}", doubts.empty() ? "best" : "quickest",
                                    space->trialOf(leader->configuration).label(),
                                    humanTime(leader->timing->median())));
        if (own)
            parts.push_back("the setup's own takes " + humanTime(own->median()));
    }
    return join(parts, " · ");
}

TextTable evaluationTable(const Tuning& tuning) {
    TextTable table{namesOf(tuning.space->axes)};
    append(table[0], {"Status", "Time", "Note"});
    for (const Evaluation* evaluation : tuning.ranking()) {
        table.push_back(tuning.space->valuesOf(evaluation->configuration));
        append(table.back(), verdictCells(tuning, *evaluation));
    }
    return table;
}

} // namespace kp
