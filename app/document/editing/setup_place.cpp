#include "document/editing/setup_place.h"

#include "base/lists.h"

namespace kp {
namespace {

/// Nothing unless the two differ only in cells.
std::optional<SetupPlace::Cell> firstChangedCell(const Buffer& before, const Buffer& after) {
    const Data& old = before.init;
    const Data& now = after.init;
    if (old.kind != now.kind || old.text != now.text || old.terms.size() != now.terms.size())
        return std::nullopt;
    const auto [oldEdit, newEdit] = std::ranges::mismatch(old.edits, now.edits);
    if (oldEdit != old.edits.end() || newEdit != now.edits.end())
        return SetupPlace::Cell{after.name, std::min(oldEdit == old.edits.end() ? UINT64_MAX : oldEdit->first.element,
                                                     newEdit == now.edits.end() ? UINT64_MAX : newEdit->first.element)};
    if (const auto value = std::ranges::mismatch(old.terms, now.terms).in2;
        now.kind == Data::Kind::Values && value != now.terms.end())
        return SetupPlace::Cell{after.name, static_cast<std::uint64_t>(value - now.terms.begin()), true};
    return std::nullopt;
}

std::optional<StepId> firstChangedStep(const Setup& before, const Setup& after) {
    const std::vector<const Step*> old = allSteps(before);
    std::optional<StepId> innermost;
    for (const Step* step : allSteps(after)) {
        const auto same = std::ranges::find(old, step->id, &Step::id);
        if (same == old.end())
            return step->id;
        if (**same != *step)
            innermost = step->id;
    }
    return innermost;
}

} // namespace

SetupPlace placeOfChange(const Setup& before, const Setup& after) {
    for (const Buffer& buffer : after.buffers) {
        const Buffer* old = findNamed(before.buffers, buffer.name);
        if (const auto cell = old ? firstChangedCell(*old, buffer) : std::nullopt)
            return {*cell};
    }
    const auto differ = [&](auto... members) { return ((before.*members != after.*members) || ...); };
    if (differ(&Setup::options, &Setup::defines, &Setup::include, &Setup::bytesMoved, &Setup::flops))
        return {SetupPlace::Build{}};
    if (differ(&Setup::ranges, &Setup::picture, &Setup::play))
        return {SetupPlace::Controls{}};
    if (differ(&Setup::sweep, &Setup::sweepConditions))
        return {SetupPlace::Sweep{}};
    return {SetupPlace::Launch{firstChangedStep(before, after)}};
}

} // namespace kp
