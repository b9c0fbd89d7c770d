#include "setup/guessing/step_guesser.h"

namespace kp {
namespace {

bool lacksAnything(const StepDraft& draft) {
    for (std::size_t index = 0; index < draft.kernel.parameters.size(); ++index)
        if (draft.lacks(index))
            return true;
    return !draft.step.global.given();
}

} // namespace

void guessStep(Setup& setup, Launch& step, const Signature& kernel, const std::vector<FunctionSketch>& sketches,
               const Strings& counters) {
    StepDraft draft(setup, step, kernel, sketches, counters);
    if (!lacksAnything(draft))
        return;
    nameArguments(step, kernel);
    const Trace survey = guessScalars(draft);
    const bool groupIsOpen = !step.global.given() && draft.group().empty() && survey.usesGroups;
    if (step.global.given())
        followGlobalSize(draft, survey);
    else
        guessExtents(draft, survey);
    if (groupIsOpen)
        guessGroup(draft, survey);
    else
        guessScale(draft);
    insetLaunch(draft);
    if (repairScalars(draft) && groupIsOpen && draft.traced().trouble() > 0)
        guessGroup(draft, survey);
    if (groupIsOpen)
        nameGroup(draft);
    guessBuffers(draft);
}

} // namespace kp
