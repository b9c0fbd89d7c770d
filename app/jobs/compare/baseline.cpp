#include "jobs/compare/baseline.h"

#include "base/lists.h"

namespace kp {
namespace {

Strings bufferNamesIn(const TimedWork& work) {
    return mapped(work.buffers, [](const auto& buffer) { return buffer.first; });
}

/// An edit may add, drop or rename some of them.
bool shareNoName(const Strings& before, const Strings& now) {
    return !before.empty() && !now.empty() && std::ranges::find_first_of(before, now) == before.end();
}

} // namespace

std::string TimedWork::label() const {
    const std::string what =
        kernels.empty() ? "a kernel with the buffers " + join(bufferNamesIn(*this), ", ") : join(kernels, ", ");
    return source.empty() ? what : what + " in " + source;
}

TimedWork timedWorkOf(const Path& source, const Plan& plan) {
    TimedWork work{source.filename()};
    forEachStep(plan.steps, [&](const StepPlan& step) {
        if (step.launch() && !contains(work.kernels, step.launch()->kernel))
            work.kernels.push_back(step.launch()->kernel);
    });
    for (const BufferPlan& buffer : plan.buffers)
        work.buffers[buffer.name] = describe(buffer.storage.type, buffer.storage.shape);
    return work;
}

Messages checkBaseline(const Baseline& baseline, const TimedWork& now) {
    const TimedWork& then = baseline.work;
    if ((!then.source.empty() && then.source != now.source) || shareNoName(then.kernels, now.kernels))
        refuse("The baseline is of another kernel: {}, and not {}. Take a new one.", then.label(), now.label());
    if (shareNoName(bufferNamesIn(then), bufferNamesIn(now)))
        refuse("The baseline is of another kernel: its buffers are {}, and not {}. Take a new one.",
               join(bufferNamesIn(then), ", "), join(bufferNamesIn(now), ", "));

    Messages warnings;
    if (then.kernels.empty())
        warnings.push_back({Severity::Note, "The baseline does not name its kernel. Save it again, and it will."});
    else if (!std::ranges::is_permutation(then.kernels, now.kernels))
        warnings.push_back({Severity::Warning, fmt::format("The baseline's time is that of {}, and this one of {}.",
                                                           join(then.kernels, ", "), join(now.kernels, ", "))});
    for (const auto& [name, before] : then.buffers) {
        const auto after = now.buffers.find(name);
        if (before.empty() || after == now.buffers.end() || after->second == before)
            continue;
        warnings.push_back(
            {Severity::Warning,
             fmt::format("The baseline was timed on other data: {} was {}, and is {}.", name, before, after->second)});
        break;
    }
    return warnings;
}

} // namespace kp
