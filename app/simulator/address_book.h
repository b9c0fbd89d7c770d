#pragma once

#include "simulator/ledger.h"

namespace llvm {
class Instruction;
class Value;
} // namespace llvm

namespace oclgrind {
class Kernel;
class Memory;
class WorkGroup;
} // namespace oclgrind

namespace kp {

/// Turns Oclgrind's addresses and instructions into the user's arrays and lines, for one launch.
class AddressBook {
public:
    struct Place {
        Block* block; ///< Null if no memory is near.
        std::int64_t offset;
    };

    AddressBook(Ledger& ledger, const oclgrind::Kernel& kernel, const oclgrind::Memory& global);

    /// Local and private memory is unnamed at first.
    void allocate(const oclgrind::Memory& memory, std::size_t address, std::size_t size, bool isSet);
    void nameVariable(const oclgrind::Memory& memory, std::size_t address, const llvm::Value& variable);
    void beginGroup(const oclgrind::WorkGroup& group);
    void endGroup() { m_blocks.clear(); }

    Place find(const oclgrind::Memory& memory, std::size_t address);
    CodeLine& codeLineOf(const llvm::Instruction* instruction);

private:
    Array& arrayOf(const llvm::Value& variable, Space space, std::uint64_t size);
    void addGlobal(std::size_t address, Block& block);

    Ledger& m_ledger;
    const oclgrind::Kernel& m_kernel;
    const oclgrind::Memory& m_global;
    std::vector<Block*> m_globalBlocks; ///< By Oclgrind's number for the allocation, as are those in m_blocks.
    std::deque<Block> m_tables;         ///< The source's own variables in global and constant memory.
    std::unordered_map<const oclgrind::Memory*, std::vector<Block>> m_blocks;
    std::unordered_map<const llvm::Value*, Array*> m_arrays;
    std::unordered_map<const llvm::Instruction*, CodeLine*> m_codeLines;
};

} // namespace kp
