#include "runner/memory/effects.h"

namespace kp {
namespace {

/// Buffers that have no memory yet are left out.
std::vector<BeforeAndAfter> contentsOf(const Workspace& workspace) {
    std::vector<BeforeAndAfter> contents;
    for (std::size_t buffer = 0; buffer < workspace.plan().buffers.size(); ++buffer)
        if (const SharedElements present = workspace.elements(buffer, Role::Present))
            contents.push_back({workspace.elements(buffer, Role::Start).get(), present.get()});
    return contents;
}

NonFiniteCells madeIn(const Workspace& workspace, std::size_t buffer, const std::vector<BeforeAndAfter>& contents) {
    if (workspace.isUntouched(buffer) || workspace.isAsExpected(buffer))
        return {};
    return findNonFinite(*workspace.elements(buffer, Role::Present), contents);
}

void addPossibleSources(const Workspace& workspace, std::vector<MadeNonFinite>& found) {
    for (std::size_t buffer = 0; buffer < workspace.plan().buffers.size() && !found.empty(); ++buffer) {
        const NonFiniteCells given = findNonFinite(*workspace.elements(buffer, Role::Start));
        for (MadeNonFinite& made : found)
            if (!made.possibleSource && given.of(made.kind).count > 0)
                made.possibleSource = buffer;
    }
}

bool isUnchanged(const BeforeAndAfter& contents) {
    return std::ranges::all_of(contents.before->pieces(), [&](Range range) {
        return std::memcmp(Piece(*contents.before, range).data(), Piece(*contents.after, range).data(),
                           range.count * contents.before->layout().size()) == 0;
    });
}

} // namespace

RunEffects effectsOf(const Workspace& workspace, const FindEffects& request) {
    const std::vector<BeforeAndAfter> contents = contentsOf(workspace);
    RunEffects effects{.isAllUnchanged = request.findsChanges && std::ranges::all_of(contents, isUnchanged)};
    for (std::size_t buffer = 0; buffer < workspace.plan().buffers.size(); ++buffer) {
        if (request.knowsWrites && !workspace.plan().buffers[buffer].isWritten)
            continue;
        const NonFiniteCells made = madeIn(workspace, buffer, contents);
        for (const NonFinite kind : {NonFinite::NaN, NonFinite::Infinity})
            if (made.of(kind).count > 0)
                effects.nonFinite.push_back({buffer, kind, made.of(kind)});
    }
    addPossibleSources(workspace, effects.nonFinite);
    return effects;
}

std::optional<FirstNaN> firstNaN(const Workspace& workspace) {
    const std::vector<BeforeAndAfter> contents = contentsOf(workspace);
    for (std::size_t buffer = 0; buffer < workspace.plan().buffers.size(); ++buffer)
        if (const CellTally nans = madeIn(workspace, buffer, contents).nans; nans.count > 0)
            return FirstNaN{buffer, nans.element};
    return std::nullopt;
}

} // namespace kp
