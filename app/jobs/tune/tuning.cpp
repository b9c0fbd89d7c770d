#include "jobs/tune/tuning.h"

#include "base/lists.h"
#include "jobs/compare/comparison_tables.h"

#include <cmath>

namespace kp {

std::vector<const Trial*> Tuning::ranking() const {
    auto ranked = mapped(trials, [](const Trial& trial) { return &trial; });
    std::ranges::stable_sort(ranked, {},
                             [](const Trial* trial) { return trial->timing ? trial->timing->median() : HUGE_VAL; });
    return ranked;
}

const Trial* Tuning::best() const {
    const Trial* best = nullptr;
    for (const Trial& trial : trials)
        if (trial.timing && (!best || trial.timing->median() < best->timing->median()))
            best = &trial;
    return best;
}

Status Tuning::status() const {
    if (best())
        return Status::Ok;
    return trials.empty() ? failure.value_or(Status::Timeout) : std::ranges::max(trials, {}, &Trial::status).status;
}

std::string Tuning::summary() const {
    if (!space)
        return {};
    Strings parts{fmt::format("{} of {} tried", trials.size(), space->configurations.size())};
    if (const auto failed = std::ranges::count_if(trials, [](const Trial& trial) { return !trial.timing; }))
        parts.push_back(fmt::format("{} failed", failed));
    if (left)
        parts.push_back(fmt::format("about {:.0f} s left", std::ceil(left->count())));
    if (const Trial* winner = best()) {
        parts.push_back(
            fmt::format("best {} at {}", space->describe(winner->configuration), humanTime(winner->timing->median())));
        if (own)
            parts.push_back("the setup's own takes " + humanTime(own->median()));
    }
    return join(parts, " · ");
}

TextTable trialTable(const Tuning& tuning) {
    TextTable table{namesOf(tuning.space->axes)};
    append(table[0], {"Status", "Time", "Note"});
    for (const Trial* trial : tuning.ranking()) {
        const std::optional<Timing>& timing = trial->timing;
        std::string_view reason = trial->reason;
        table.push_back(tuning.space->valuesOf(trial->configuration));
        append(table.back(), {std::string(nameOf(trial->status)), timing ? describe(*timing) : "",
                              timing ? fmt::format("{} samples, {}", timing->samples.size(), nameOf(timing->end))
                                     : std::string(takeLine(reason))});
    }
    return table;
}

} // namespace kp
