#include "runner/memory/overrun_report.h"

#include "base/lists.h"
#include "protocol/check.h"

namespace kp {
namespace {

Message describeOverrun(const NamedOverrun& named) {
    const Overrun& overrun = named.overrun;
    const Strings cells = mapped(named.names, [&](const std::string& name) {
        return overrun.first == overrun.last
                   ? fmt::format("{}[{}]", name, overrun.first)
                   : fmt::format("from {0}[{1}] to {0}[{2}]", name, overrun.first, overrun.last);
    });
    return {Severity::Error,
            fmt::format("The kernel wrote {}, but {} has {}. {}", join(cells, " or "),
                        named.names.size() == 1 ? named.names.front() : "each of these swapped buffers",
                        counted(named.elements, "element"),
                        overrun.first < 0 ? "An index went below zero."
                                          : "Guard the write with a test of the index, or make the buffer larger."),
            {},
            {checkFix()}};
}

bool explains(const NamedOverrun& known, const NamedOverrun& other) {
    return known.overrun.first == other.overrun.first && known.overrun.last == other.overrun.last &&
           std::ranges::all_of(known.names, [&](const std::string& name) { return contains(other.names, name); });
}

} // namespace

Messages describeOverruns(std::vector<NamedOverrun> overruns) {
    std::ranges::stable_sort(overruns, {}, [](const NamedOverrun& overrun) { return overrun.names.size(); });
    Messages messages;
    for (auto next = overruns.begin(); next != overruns.end(); ++next)
        if (std::none_of(overruns.begin(), next, [&](const NamedOverrun& known) { return explains(known, *next); }))
            messages.push_back(describeOverrun(*next));
    return messages;
}

} // namespace kp
