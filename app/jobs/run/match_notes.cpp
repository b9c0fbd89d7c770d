#include "jobs/run/match_notes.h"

namespace kp {
namespace {

Message mismatchError(const MatchResult& result, const std::string& buffer, const Layout& layout,
                      std::string_view reference, const Location& where) {
    const Mismatch& first = *result.first;
    return {Severity::Error,
            fmt::format("In {}, {} of {} differ{} from {}. {} is {}, not {}.", buffer, result.mismatches,
                        counted(result.values, "value"), result.mismatches == 1 ? "s" : "", reference,
                        cellName(buffer, first.element, layout.fields().at(first.field)), first.got, first.wanted),
            where};
}

Message roundingNote(const Tolerance& enough, const std::string& buffer, const Location& where) {
    const auto spelt = [](std::optional<double> limit) { return limit ? fmt::format("{:g}", *limit) : ""; };
    const Fix::SetTolerance change{buffer, spelt(enough.rtol), spelt(enough.atol)};
    const std::string limits = "rtol = " + change.rtol + (enough.atol ? " and atol = " + change.atol : "");
    constexpr double ordinaryRounding = 2e-3;
    const std::string_view verdict =
        enough.rtol <= ordinaryRounding
            ? "look like rounding"
            : "could be rounding, but only in half precision or in a long sum, where the order of the terms matters";
    return {Severity::Note,
            fmt::format("The differences in {} {}. All values would match with {}.", buffer, verdict, limits),
            where,
            {{"Set " + limits, change}}};
}

} // namespace

Messages describeMatch(const MatchResult& result, const std::string& buffer, const Layout& layout,
                       std::string_view reference, const Location& where) {
    Messages messages;
    if (result.first)
        messages.push_back(mismatchError(result, buffer, layout, reference, where));
    if (result.rounding)
        messages.push_back(roundingNote(*result.rounding, buffer, where));
    if (result.forgiven > 0)
        messages.push_back(
            {Severity::Note,
             fmt::format("In {}, {} near zero matched only when measured against the buffer's typical value.", buffer,
                         counted(result.forgiven, "value"))});
    return messages;
}

} // namespace kp
