#include "simulator/inspector.h"

namespace kp {
namespace {

using Kind = Findings::Kind;

std::string_view verbOf(Access access) {
    return access == Access::Read ? "reads" : access == Access::Write ? "writes" : "atomically changes";
}

std::string lineOf(const CodeLine& codeLine, const CodeLine& from) {
    const Location& where = codeLine.where;
    return fmt::format("line {}{}", where.line,
                       where.file == from.where.file ? "" : " of " + Path(where.file).filename().string());
}

std::string describeOverrun(const Block* block, std::int64_t offset) {
    if (block && block->size > 0 && !block->array)
        return "outside a string, or a struct that was passed by value";
    if (!block || !block->array)
        return "through a pointer that is NULL, or far outside every buffer";
    const Array& array = *block->array;
    // A wide access may begin inside the array and end outside it.
    const std::int64_t outside = offset < 0 ? offset : std::max(offset, static_cast<std::int64_t>(block->size));
    return fmt::format("{}, but {} has {}", array.cellAt(outside), array.name, array.extent());
}

} // namespace

void Inspector::beginGroup() {
    ++m_group;
    m_localBarriers = m_globalBarriers = 0;
}

void Inspector::passBarrier(bool fencesLocal, bool fencesGlobal) {
    m_localBarriers += fencesLocal;
    m_globalBarriers += fencesGlobal;
}

void Inspector::blame(Kind kind, const Use& use, const std::string& deed, const CodeLine* related) {
    findings.add(
        kind, *use.codeLine, [&] { return fmt::format("Work-item {} {}", journal.nameOf(use.item), deed); }, related);
}

bool Inspector::isInside(const Use& use, const Block* block, std::int64_t offset, std::uint64_t size) {
    if (block && offset >= 0 && offset + size <= block->size)
        return true;
    blame(use.access == Access::Read ? Kind::BadRead : Kind::BadWrite, use,
          fmt::format("{} {}.", verbOf(use.access), describeOverrun(block, offset)));
    return false;
}

void Inspector::share(const Use& use, Block& block, Range bytes, bool keepsValue) {
    const Array& array = *block.array;
    const bool isLocal = array.space == Space::Local;
    (isLocal ? use.codeLine->localLoads : use.codeLine->globalLoads) += use.access != Access::Write;
    (isLocal ? use.codeLine->localStores : use.codeLine->globalStores) += use.access != Access::Read;
    journal.add(use, array, array.elementsAt(bytes.first, bytes.count));
    if (use.isCollective || array.space == Space::Constant)
        return;

    const TimedUse now{use, m_group, isLocal ? m_localBarriers : m_globalBarriers};
    if (block.shadow.isFull()) {
        block.shadow.clear();
        forgotUses = true;
    }
    const auto conflict = block.shadow.add(now, bytes, keepsValue);
    if (!conflict)
        return;
    // The finding goes where the wrong value arrives, whichever of the two happened to come first.
    const bool earlierLeads = conflict->earlier.use.access == Access::Read;
    const TimedUse& first = earlierLeads ? conflict->earlier : now;
    const TimedUse& second = earlierLeads ? now : conflict->earlier;
    findings.add(
        Kind::Race, *first.use.codeLine, [&] { return describe(*conflict, first, second, array); }, second.use.codeLine,
        &array);
}

std::string Inspector::describe(const RaceShadow::Conflict& conflict, const TimedUse& first, const TimedUse& second,
                                const Array& array) const {
    const std::string advice =
        first.group != second.group
            ? "They are in different groups, which no barrier can order: use an atomic function or a second launch."
            : fmt::format("No barrier(CLK_{}_MEM_FENCE) lies between them.",
                          array.space == Space::Local ? "LOCAL" : "GLOBAL");
    return fmt::format("Data race: work-item {} {} {} on {}, and work-item {} {} it on {}. {}",
                       journal.nameOf(first.use.item), verbOf(first.use.access),
                       array.cellAt(static_cast<std::int64_t>(conflict.offset)),
                       lineOf(*first.use.codeLine, *first.use.codeLine), journal.nameOf(second.use.item),
                       verbOf(second.use.access), lineOf(*second.use.codeLine, *first.use.codeLine), advice);
}

void Inspector::requireSet(const Use& use, const Block& block, Range bytes) {
    for (std::uint64_t byte = bytes.first; byte < bytes.end(); ++byte)
        if (block.isSet[byte])
            return;
    const auto word = [&] {
        return fmt::format("Work-item {} reads {}, which is uninitialised: nothing has written it yet.",
                           journal.nameOf(use.item), block.array->cellAt(static_cast<std::int64_t>(bytes.first)));
    };
    findings.add(Kind::Uninitialised, *use.codeLine, word, nullptr, block.array);
}

} // namespace kp
