#pragma once

#include "simulator/findings.h"
#include "simulator/journal.h"
#include "simulator/race_shadow.h"

namespace kp {

/// The memory behind an Array: a local array has one block in each group, and a variable one in each work-item.
struct Block {
    Array* array = nullptr; ///< Null for the simulator's own memory.
    std::uint64_t size = 0;
    std::vector<bool> isSet; ///< For each byte of local and private memory.
    RaceShadow shadow;
};

/// The rules that a kernel's use of memory must keep, and their wording. It knows nothing of Oclgrind.
class Inspector {
public:
    /// Starts a group's count of barriers afresh.
    void beginGroup();
    void passBarrier(bool fencesLocal, bool fencesGlobal);

    /// False, and a finding, if the bytes are not all inside the block. A null block stands for no memory at all.
    bool isInside(const Use& use, const Block* block, std::int64_t offset, std::uint64_t size);
    /// For global and local memory: counts the use, records it, and looks for a race.
    void share(const Use& use, Block& block, Range bytes, bool keepsValue);
    /// A finding if none of the bytes has been given a value.
    void requireSet(const Use& use, const Block& block, Range bytes);
    /// Adds "Work-item 3 " and `deed` as a finding.
    void blame(Findings::Kind kind, const Use& use, const std::string& deed, const CodeLine* related = nullptr);

    Findings findings;
    Journal journal;
    bool forgotUses = false; ///< To bound memory, so a race may have been missed.

private:
    std::string describe(const RaceShadow::Conflict& conflict, const TimedUse& first, const TimedUse& second,
                         const Array& array) const;

    std::uint32_t m_group = 0;
    std::uint32_t m_localBarriers = 0;
    std::uint32_t m_globalBarriers = 0;
};

} // namespace kp
