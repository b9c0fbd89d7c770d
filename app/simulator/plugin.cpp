#include "simulator/address_book.h"

#include <oclgrind/Context.h>
#include <oclgrind/KernelInvocation.h>
#include <oclgrind/Memory.h>
#include <oclgrind/Plugin.h>
#include <oclgrind/WorkGroup.h>
#include <oclgrind/WorkItem.h>

#include <llvm/IR/IntrinsicInst.h>

namespace kp {
namespace {

using Kind = Findings::Kind;
using oclgrind::Memory;
using oclgrind::WorkGroup;
using Item = oclgrind::WorkItem;

/// The bytes of a load that the kernel goes on to use. Clang loads a whole vector to read or replace one lane.
Range usedPartOf(const llvm::Instruction& load, Range bytes) {
    if (!load.getType()->isVectorTy() || !load.hasOneUse())
        return bytes;
    if (llvm::isa<llvm::InsertElementInst>(load.user_back()))
        return {};
    const auto* pick = llvm::dyn_cast<llvm::ExtractElementInst>(load.user_back());
    const auto* lane = pick ? llvm::dyn_cast<llvm::ConstantInt>(pick->getIndexOperand()) : nullptr;
    const std::uint64_t size = load.getType()->getScalarSizeInBits() / 8;
    return lane && (lane->getZExtValue() + 1) * size <= bytes.count
               ? Range{bytes.first + lane->getZExtValue() * size, size}
               : bytes;
}

/// Passes what Oclgrind sees to the ledger. Not being thread-safe gives one group at a time, always in one order.
class Observer final : public oclgrind::Plugin {
public:
    Observer(const oclgrind::Context* context, Ledger& ledger)
        : Plugin(context), m_ledger(ledger), m_inspector(ledger.inspector()) {}

    bool isThreadSafe() const override { return false; }

    void kernelBegin(const oclgrind::KernelInvocation* launch) override {
        m_launch = launch;
        m_book.emplace(m_ledger, *launch->getKernel(), *m_context->getGlobalMemory());
        const oclgrind::Size3 groups = launch->getNumGroups();
        m_ledger.expectGroups(groups.x * groups.y * groups.z);
    }
    void kernelEnd(const oclgrind::KernelInvocation*) override { m_book.reset(); }

    void workGroupBegin(const WorkGroup* group) override {
        m_book->beginGroup(*group);
        m_inspector.beginGroup();
    }
    void workGroupBarrier(const WorkGroup*, std::uint32_t fences) override {
        m_inspector.passBarrier(fences & CLK_LOCAL_MEM_FENCE, fences & CLK_GLOBAL_MEM_FENCE);
    }
    void workGroupComplete(const WorkGroup*) override {
        m_book->endGroup();
        m_ledger.endGroup();
    }

    void memoryAllocated(const Memory* memory, size_t address, size_t size, cl_mem_flags,
                         const uint8_t* data) override {
        if (m_book && memory != m_context->getGlobalMemory())
            m_book->allocate(*memory, address, size, data != nullptr);
    }
    void instructionExecuted(const Item* item, const llvm::Instruction* instruction,
                             const oclgrind::TypedValue& result) override {
        if (llvm::isa<llvm::AllocaInst>(instruction))
            m_book->nameVariable(*item->getPrivateMemory(), result.getPointer(), *instruction);
    }

    void memoryLoad(const Memory* memory, const Item*, size_t address, size_t size) override {
        access(Access::Read, *memory, address, size);
    }
    void memoryLoad(const Memory* memory, const WorkGroup*, size_t address, size_t size) override {
        access(Access::Read, *memory, address, size);
    }
    void memoryStore(const Memory* memory, const Item*, size_t address, size_t size, const uint8_t* data) override {
        access(Access::Write, *memory, address, size, data);
    }
    void memoryStore(const Memory* memory, const WorkGroup*, size_t address, size_t size,
                     const uint8_t* data) override {
        access(Access::Write, *memory, address, size, data);
    }
    void memoryAtomicLoad(const Memory* memory, const Item*, oclgrind::AtomicOp, size_t address, size_t size) override {
        access(Access::Atomic, *memory, address, size);
    }

    void log(oclgrind::MessageType type, const char* message) override {
        std::string_view details = message;
        const std::string_view title = takeLine(details);
        if (title.starts_with("OCLGRIND FATAL ERROR"))
            m_ledger.abandon({Status::Unsupported,
                              fmt::format("The simulator cannot run this kernel: {}", trimmed(takeLine(details)))});
        else if (type == oclgrind::ERROR && m_book && m_launch->getCurrentWorkGroup())
            reword(title, details);
    }

private:
    /// What is running: a work-item, or else a group's copy, which counts as its first work-item's.
    Use presentUse(Access access) {
        const Item* item = m_launch->getCurrentWorkItem();
        const WorkGroup& group = *m_launch->getCurrentWorkGroup();
        const oclgrind::Size3 id = (item ? item : group.getWorkItem({0, 0, 0}))->getGlobalID();
        const oclgrind::Size3 offset = m_launch->getGlobalOffset();
        const oclgrind::Size3 size = m_launch->getGlobalSize();
        return {&m_book->codeLineOf(item ? item->getCurrentInstruction() : group.getCurrentBarrier()),
                id.x - offset.x + size.x * (id.y - offset.y + size.y * (id.z - offset.z)), access, !item};
    }

    /// Private addresses are narrow, so a wild index can land in another variable. Going by the array that was indexed
    /// keeps it out of bounds.
    AddressBook::Place placeOf(const Memory& memory, size_t address) {
        const Item* item = m_launch->getCurrentWorkItem();
        const llvm::Value* pointer = item ? llvm::getLoadStorePointerOperand(item->getCurrentInstruction()) : nullptr;
        const llvm::Value* base = pointer;
        while (const auto* step = llvm::dyn_cast_or_null<llvm::GetElementPtrInst>(base))
            base = step->getPointerOperand();
        if (base == pointer || !llvm::isa<llvm::AllocaInst>(base))
            return m_book->find(memory, address);
        const size_t start = item->getOperand(base).getPointer();
        return {m_book->find(memory, start).block, static_cast<std::int64_t>(address - start)};
    }

    void access(Access access, const Memory& memory, size_t address, size_t size, const uint8_t* data = nullptr) {
        if (!m_book || size == 0)
            return;
        const Use use = presentUse(access);
        const auto [block, offset] = placeOf(memory, address);
        m_wasOutside = !m_inspector.isInside(use, block, offset, size);
        if (access == Access::Read)
            m_copied.clear();
        if (m_wasOutside || !block->array)
            return;
        const Range bytes{static_cast<std::uint64_t>(offset), size};
        if (block->array->space != Space::Private)
            m_inspector.share(use, *block, bytes, data && std::memcmp(data, memory.getPointer(address), size) == 0);
        if (block->array->buffer)
            m_ledger.noteUse(*block->array->buffer, access, bytes);
        if (!block->isSet.empty())
            followValues(use, *block, bytes);
    }

    /// Copying a struct uses none of its fields, so the copy only inherits which of them have values.
    void followValues(const Use& use, Block& block, Range bytes) {
        const llvm::Instruction* instruction =
            use.isCollective ? nullptr : m_launch->getCurrentWorkItem()->getCurrentInstruction();
        const auto* copy = llvm::dyn_cast_or_null<llvm::MemTransferInst>(instruction);
        const auto first = block.isSet.begin() + static_cast<std::ptrdiff_t>(bytes.first);
        if (use.access != Access::Write) {
            const Range used =
                instruction && llvm::isa<llvm::LoadInst>(instruction) ? usedPartOf(*instruction, bytes) : bytes;
            if (copy && copy->getDestAddressSpace() != oclgrind::AddrSpaceGlobal)
                m_copied.assign(first, first + static_cast<std::ptrdiff_t>(bytes.count));
            else if (used.count > 0)
                m_inspector.requireSet(use, block, used);
        }
        if (use.access != Access::Read && copy && m_copied.size() == bytes.count)
            std::copy(m_copied.begin(), m_copied.end(), first);
        else if (use.access != Access::Read)
            std::fill_n(first, bytes.count, true);
    }

    /// Oclgrind's own findings, less those that access() has made with better words.
    void reword(std::string_view title, std::string_view details) {
        if (title.starts_with("Invalid read of size") || title.starts_with("Invalid write of size"))
            return;
        const Use use = presentUse(Access::Read);
        if (title.starts_with("Work-group divergence")) {
            addDivergence(use, containsText(title, "barrier") ? "barrier" : "copy", details);
        } else if (title.starts_with("Index (")) {
            // "Index (5) exceeds static array size (4)"
            const Strings parts = split(replaced(title, ")", "("), '(');
            const bool writes = llvm::isa<llvm::StoreInst>(m_launch->getCurrentWorkItem()->getCurrentInstruction());
            if (!m_wasOutside)
                m_inspector.blame(writes ? Kind::BadWrite : Kind::BadRead, use,
                                  fmt::format("{} at index {} of a row or member array that has {} elements.",
                                              writes ? "writes" : "reads", parts.at(1), parts.at(3)));
        } else if (containsText(title, "-only buffer")) {
            m_inspector.blame(Kind::Other, use,
                              containsText(title, "read-only") ? "writes a buffer whose flags say READ_ONLY."
                                                               : "reads a buffer whose flags say WRITE_ONLY.");
        } else {
            m_inspector.blame(Kind::Other, use, fmt::format("meets an error: {}.", title));
        }
    }

    void addDivergence(const Use& use, std::string_view what, std::string_view details) {
        const WorkGroup& group = *m_launch->getCurrentWorkGroup();
        const std::size_t only = details.find("Only "); // "Only 3 out of 8 work-items executed barrier"
        if (only == std::string_view::npos) {
            const CodeLine* other = what == "barrier" ? &m_book->codeLineOf(group.getCurrentBarrier()) : nullptr;
            return m_inspector.blame(
                Kind::Divergence, use,
                fmt::format("comes to this {0} while others of its group are at a different one{1}: {0} divergence. "
                            "All must reach the same {0}, with the same arguments.",
                            what, other ? fmt::format(", on line {}", other->where.line) : ""),
                other);
        }
        const Strings words = splitWords(details.substr(only));
        const oclgrind::Size3 id = group.getGroupID();
        Sizes groupId{id.x, id.y, id.z};
        groupId.resize(m_launch->getWorkDim());
        m_inspector.findings.add(Kind::Divergence, *use.codeLine, [&] {
            return fmt::format(
                "Only {0} of the {1} work-items of group {2} reach this {3}: {3} divergence. Either all or none must.",
                words.at(1), words.at(4), describeId(groupId), what);
        });
    }

    Ledger& m_ledger;
    Inspector& m_inspector;
    const oclgrind::KernelInvocation* m_launch = nullptr;
    std::optional<AddressBook> m_book; ///< During a launch.
    std::vector<bool> m_copied;        ///< Which bytes have values, between a copy's load and its store.
    bool m_wasOutside = false;         ///< The latest access.
};

Ledger ledger;
std::optional<Observer> observer;

} // namespace
} // namespace kp

extern "C" kp::Simulation* kernelpadSimulation() {
    return &kp::ledger;
}

extern "C" void initializePlugins(oclgrind::Context* context) {
    context->registerPlugin(&kp::observer.emplace(context, kp::ledger));
}

extern "C" void releasePlugins(oclgrind::Context* context) {
    context->unregisterPlugin(&*kp::observer);
}
