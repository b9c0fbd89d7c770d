#include "base/lists.h"
#include "setup/guessing/step_guesser.h"
#include "setup/guessing/usual_values.h"

namespace kp {
namespace {

/// A whole number starts as a size would in a small launch.
Strings startingValuesOf(const Parameter& parameter) {
    return mapped(Layout(parameter.type).fields(), [&](const Field& field) {
        if (!field.enumerators.empty())
            return field.enumerators[0].name;
        const std::string name = field.name.empty() ? parameter.name : parameter.name + "_" + field.name;
        return usualValueOf(name, field.scalar).value_or(isFloating(field.scalar) ? "2" : "16");
    });
}

void addScalars(StepDraft& draft) {
    for (std::size_t index = 0; index < draft.kernel.parameters.size(); ++index) {
        const Parameter& parameter = draft.kernel.parameters[index];
        if (!draft.lacks(index) || !parameter.problem.empty())
            continue;
        if (parameter.space == Space::Sampler)
            draft.step.args.push_back({.name = parameter.name, .sampler = Sampler(), .guessed = true});
        else if (draft.inputs[index].isNumber)
            draft.addConstant(parameter.name, startingValuesOf(parameter)[0]);
        else if (parameter.space == Space::Private)
            draft.step.args.push_back({.name = parameter.name, .terms = startingValuesOf(parameter), .guessed = true});
    }
}

bool isReadOnlyBuffer(const StepDraft& draft, std::size_t index) {
    const Parameter& parameter = draft.kernel.parameters[index];
    return parameter.takesBuffer() && parameter.space != Space::Image && !parameter.isWritten &&
           parameter.problem.empty() && isIdentifier(draft.termOf(index)) && draft.termOf(index) != nullArgument;
}

/// A struct of which only one is read holds settings, as if it were passed by value. True if any is new.
bool addSettingsBuffers(StepDraft& draft, const Trace& trace) {
    constexpr std::size_t mostBytes = 1024;
    const std::size_t known = draft.inputs.size();
    for (std::size_t index = 0; index < draft.kernel.parameters.size(); ++index) {
        const Parameter& parameter = draft.kernel.parameters[index];
        const Reach& reach = trace.reaches[index];
        const bool readsOne = reach.bytes > 0 && reach.bytes <= static_cast<double>(parameter.type.size) &&
                              !reach.followsIds && !reach.followsData && !reach.unknown;
        if (isReadOnlyBuffer(draft, index) && parameter.type.isRecord() && parameter.type.size <= mostBytes && readsOne)
            draft.addSettingsBuffer(index, startingValuesOf(parameter));
    }
    return draft.inputs.size() > known;
}

/// Random numbers do not serve as row pointers, as a scatter's indices, or as flags.
void chooseDataByUse(StepDraft& draft, const InputRoles& roles) {
    for (std::size_t index = 0; index < draft.kernel.parameters.size(); ++index) {
        const Parameter& parameter = draft.kernel.parameters[index];
        const Buffer* buffer = findNamed(draft.setup.buffers, draft.termOf(index));
        if (!isReadOnlyBuffer(draft, index) || parameter.type.kind != Type::Kind::Scalar ||
            (buffer && !buffer->init.guessed))
            continue;
        const bool holdsIndices = has(roles.indices, index) && !isFloating(parameter.type.scalar);
        const bool isWide = parameter.type.size >= 4;
        if (holdsIndices && isWide && has(roles.spans & roles.loopBounds, index))
            draft.data.steps[index] = 4;
        else if (holdsIndices && isWide && has(roles.targets, index))
            draft.data.steps[index] = 1;
        else if (!holdsIndices && has(roles.conditions, index))
            draft.data.flags |= onlyInput(index);
    }
}

/// Scalars that would leave no work to do, or far too much, if they were as large as a size. True if any is new.
bool keepSmall(StepDraft& draft, const InputRoles& roles, Inputs& small) {
    const Inputs before = small;
    for (std::size_t index = 0; index < draft.inputs.size(); ++index) {
        const KernelInput& input = draft.inputs[index];
        const bool isFloor = has(roles.lowerBounds, index) && !isNamedAsSize(input.name, true);
        const bool isRadius = has((roles.negated & roles.loopBounds) | roles.exponents, index) && input.name != "n";
        if (!input.isWhole() || has(roles.upperBounds | small, index) || (!isFloor && !isRadius))
            continue;
        small |= onlyInput(index);
        draft.choose(index, usualValueOf(input.name, input.scalar).value_or(isFloor ? "1" : "2"));
    }
    return small != before;
}

void sortWholeScalar(StepDraft& draft, std::size_t index, const Trace& trace) {
    const KernelInput& input = draft.inputs[index];
    const InputRoles& roles = trace.roles;
    Inputs factors;
    Inputs sizeLike = roles.strides | roles.loopBounds | roles.totals;
    for (const AxisUse& axis : trace.axes) {
        factors |= axis.factors;
        sizeLike |= axis.guard.scalars | axis.edge.scalars | axis.divisors;
    }
    // An "offset" that an id is multiplied by is a stride.
    if (const auto usual = usualValueOf(input.name, input.scalar); usual && (usual != "0" || !has(factors, index)))
        return;
    const bool isInIndex = has(roles.indices, index);
    const bool isNamed = isNamedAsSize(input.name, isInIndex) && (isInIndex || !input.field);
    if (isNamedAsBinCount(input.name)) {
        draft.choose(index, "64");
        draft.data.limit = std::fmin(draft.data.limit, std::fmax(2, draft.traced().valueOf(draft.termOf(index))));
    } else if ((has(sizeLike, index) || isNamed) && sizeOf(input.scalar) > 1) {
        draft.choose(index, "16");
        if (const std::string name = draft.constantOf(index); !name.empty() && !contains(draft.sizes, name))
            draft.sizes.push_back(name);
    } else if (has(roles.thresholds, index) && input.scalar != Scalar::Char) {
        draft.choose(index, "128");
    } else {
        draft.choose(index, isInIndex ? "1" : "3");
    }
}

} // namespace

Trace guessScalars(StepDraft& draft) {
    addScalars(draft);
    Trace trace = draft.traced().trace;
    // Each finding may let the work-items get further, past the next guard.
    while (addSettingsBuffers(draft, trace))
        trace = draft.traced().trace;
    Inputs small;
    while (keepSmall(draft, trace.roles, small))
        trace = draft.traced().trace;
    chooseDataByUse(draft, trace.roles);
    for (std::size_t index = 0; index < draft.inputs.size(); ++index) {
        const KernelInput& input = draft.inputs[index];
        if (input.isWhole() && !has(small, index))
            sortWholeScalar(draft, index, trace);
        else if (!input.isWhole() && has(trace.roles.thresholds, index) && !usualValueOf(input.name, input.scalar))
            draft.choose(index, "0.5");
    }
    draft.scaledSizes = draft.sizes;
    return trace;
}

} // namespace kp
