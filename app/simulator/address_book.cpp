#include "simulator/address_book.h"

#include <oclgrind/Kernel.h>
#include <oclgrind/Memory.h>
#include <oclgrind/WorkGroup.h>

#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/GlobalVariable.h>
#include <llvm/IR/Instructions.h>

namespace kp {
namespace {

bool pointsInto(const llvm::Value& value, oclgrind::AddressSpace space) {
    return value.getType()->isPointerTy() && value.getType()->getPointerAddressSpace() == space;
}

/// Clang calls a kernel's local array "kernel.tile", and a parameter's copy "n.addr".
std::string nameOf(const llvm::Value& variable) {
    const Strings parts = split(variable.getName().str(), '.');
    if (parts.empty() || parts[0].empty())
        return "a constant";
    if (parts[0] == "retval")
        return "the function's result";
    return llvm::isa<llvm::GlobalVariable>(variable) && parts.size() > 1 ? parts[1] : parts[0];
}

} // namespace

AddressBook::AddressBook(Ledger& ledger, const oclgrind::Kernel& kernel, const oclgrind::Memory& global)
    : m_ledger(ledger), m_kernel(kernel), m_global(global) {
    for (auto entry = kernel.values_begin(); entry != kernel.values_end(); ++entry) {
        const auto& [value, contents] = *entry;
        if (const auto* parameter = llvm::dyn_cast<llvm::Argument>(value)) {
            const ArgumentPlan& argument = ledger.launch().arguments.at(parameter->getArgNo());
            if (const auto* buffer = std::get_if<ArgumentPlan::Buffer>(&argument.value))
                addGlobal(argument.parameter.space == Space::Image
                              ? (*reinterpret_cast<oclgrind::Image**>(contents.data))->address
                              : contents.getPointer(),
                          ledger.blockOf(buffer->index));
        } else if (pointsInto(*value, oclgrind::AddrSpaceConstant) || pointsInto(*value, oclgrind::AddrSpaceGlobal)) {
            const std::size_t size = global.getBuffer(contents.getPointer())->size;
            const Space space = pointsInto(*value, oclgrind::AddrSpaceGlobal) ? Space::Global : Space::Constant;
            // Strings and the starting values of private arrays are not the user's accesses.
            const bool isClangs = value->getName().startswith(".") || value->getName().startswith("__const");
            m_tables.push_back({isClangs ? nullptr : &arrayOf(*value, space, size), size});
            addGlobal(contents.getPointer(), m_tables.back());
        }
    }
}

void AddressBook::addGlobal(std::size_t address, Block& block) {
    const std::size_t number = m_global.extractBuffer(address);
    m_globalBlocks.resize(std::max(m_globalBlocks.size(), number + 1));
    m_globalBlocks[number] = &block;
}

Array& AddressBook::arrayOf(const llvm::Value& variable, Space space, std::uint64_t size) {
    Array*& known = m_arrays[&variable];
    if (known)
        return *known;
    Array array{nameOf(variable), space};
    const llvm::Type* type = variable.getType()->getPointerElementType();
    for (; type->isArrayTy(); type = type->getArrayElementType())
        array.shape.insert(array.shape.begin(), type->getArrayNumElements());
    array.elementSize = std::max(1U, oclgrind::getTypeSize(type));
    if (llvm::isa<llvm::Argument>(variable)) {
        array.elementSize *= product(array.shape);
        array.shape = {size / array.elementSize};
    }
    return *(known = &m_ledger.keep(std::move(array)));
}

void AddressBook::allocate(const oclgrind::Memory& memory, std::size_t address, std::size_t size, bool isSet) {
    std::vector<Block>& blocks = m_blocks[&memory];
    const std::size_t number = memory.extractBuffer(address);
    blocks.resize(std::max(blocks.size(), number + 1));
    blocks[number] = {nullptr, size, std::vector<bool>(size, isSet)};
}

void AddressBook::nameVariable(const oclgrind::Memory& memory, std::size_t address, const llvm::Value& variable) {
    const Space space = memory.getAddressSpace() == oclgrind::AddrSpaceLocal ? Space::Local : Space::Private;
    if (Block* block = find(memory, address).block)
        block->array = &arrayOf(variable, space, block->size);
}

void AddressBook::beginGroup(const oclgrind::WorkGroup& group) {
    for (auto entry = m_kernel.values_begin(); entry != m_kernel.values_end(); ++entry)
        if (pointsInto(*entry->first, oclgrind::AddrSpaceLocal))
            nameVariable(*group.getLocalMemory(), group.getLocalMemoryAddress(entry->first), *entry->first);
}

AddressBook::Place AddressBook::find(const oclgrind::Memory& memory, std::size_t address) {
    // An address is an allocation's number and an offset, so a negative index borrows from the number.
    const std::size_t half = memory.extractOffset(SIZE_MAX) / 2 + 1;
    const std::size_t number = memory.extractBuffer(address + half);
    const auto offset = static_cast<std::int64_t>(memory.extractOffset(address + half) - half);
    if (&memory == &m_global)
        return {number < m_globalBlocks.size() ? m_globalBlocks[number] : nullptr, offset};
    std::vector<Block>& blocks = m_blocks[&memory];
    return {number < blocks.size() ? &blocks[number] : nullptr, offset};
}

CodeLine& AddressBook::codeLineOf(const llvm::Instruction* instruction) {
    CodeLine*& codeLine = m_codeLines[instruction];
    if (!codeLine) {
        const llvm::DILocation* place = instruction ? instruction->getDebugLoc().get() : nullptr;
        codeLine = place ? &m_ledger.codeLineAt(place->getFilename().str(), static_cast<int>(place->getLine()))
                         : &m_ledger.codeLineAt("", 0);
    }
    return *codeLine;
}

} // namespace kp
