#include "runner/memory/fenced_memory.h"

#include "base/system.h"
#include "protocol/wire/giving_up.h"

#include <fmt/core.h>

#include <array>
#include <csignal>
#include <set>

#include <sys/mman.h>
#include <unistd.h>

namespace kp {
namespace {

constexpr std::size_t fenceSize = 64 << 20;

/// Changes only between runs, so the signal handler may read it.
std::set<const FencedMemory*> allMemory;

} // namespace

FencedMemory::FencedMemory(std::size_t size, Label label) : m_size(size), m_label(std::move(label)) {
    void* mapping = mmap(nullptr, size + 2 * fenceSize, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mapping == MAP_FAILED)
        throw std::bad_alloc();
    m_mapping = static_cast<std::byte*>(mapping);
    if (mprotect(data(), size, PROT_READ | PROT_WRITE) != 0) {
        munmap(m_mapping, size + 2 * fenceSize);
        throw std::bad_alloc();
    }
    preferHugePages(data(), size);
    madvise(data(), size, MADV_DONTFORK); // Compiling ahead would otherwise make every page fault again.
    allMemory.insert(this);
}

FencedMemory::~FencedMemory() {
    allMemory.erase(this);
    munmap(m_mapping, m_size + 2 * fenceSize);
}

std::byte* FencedMemory::data() const {
    return m_mapping + fenceSize;
}

void FencedMemory::setName(std::string name, bool isSwapped) {
    m_label.name = std::move(name);
    m_label.isSwapped = isSwapped;
}

void FencedMemory::reportIfNear(const std::byte* address) const {
    if (address < m_mapping || address >= m_mapping + m_size + 2 * fenceSize)
        return;
    const auto element = (address - data() - static_cast<std::ptrdiff_t>(m_label.origin)) /
                         static_cast<std::ptrdiff_t>(m_label.elementSize);
    std::array<char, 400> text{};
    const std::string_view sentence =
        m_label.isSwapped ? "\n{0}It reached element {2} of {1}, which are swapped and have {3} element{4}.\n"
                          : "\n{0}It reached {1}[{2}], but {1} has {3} element{4}.\n";
    const char* end = fmt::format_to_n(text.data(), text.size() - 1, fmt::runtime(sentence), lastWordsMark,
                                       m_label.name, element, m_label.count, m_label.count == 1 ? "" : "s")
                          .out;
    [[maybe_unused]] const auto written = write(STDERR_FILENO, text.data(), end - text.data());
}

void FencedMemory::reportWildAccesses() {
    struct sigaction action {};
    action.sa_flags = SA_SIGINFO;
    action.sa_sigaction = [](int number, siginfo_t* info, void*) {
        for (const FencedMemory* memory : allMemory)
            memory->reportIfNear(static_cast<const std::byte*>(info->si_addr));
        signal(number, SIG_DFL);
        raise(number);
    };
    sigaction(SIGSEGV, &action, nullptr);
}

} // namespace kp
