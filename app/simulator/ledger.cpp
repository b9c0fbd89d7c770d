#include "simulator/ledger.h"

#include "base/lists.h"

namespace kp {

void Ledger::beginRun(const Plan& plan, PathFinder userPathOf, bool quick) {
    m_userPathOf = std::move(userPathOf);
    m_quick = quick;
    m_skippedGroups = false;
    m_inspector.findings.clear();
    m_inspector.journal = {};
    m_inspector.forgotUses = false;
    m_codeLines.clear();
    m_arrays.clear();
    m_buffers.clear();
    m_failure.reset();
    for (const BufferPlan& buffer : plan.buffers) {
        const Storage& storage = buffer.storage;
        Array& array = keep({buffer.name, Space::Global, storage.type.size, storage.shape, m_buffers.size()});
        m_buffers.push_back(
            {{&array, storage.byteSize()}, std::vector<bool>(storage.count()), buffer.isWritten && !buffer.isRead});
    }
}

void Ledger::beginLaunch(const LaunchPlan& launch, const LaunchSizes& sizes) {
    m_launch = launch;
    m_inspector.journal.beginLaunch(launch.kernel, sizes);
    for (Buffer& buffer : m_buffers)
        buffer.block.shadow.clear();
}

void Ledger::swap(std::size_t first, std::size_t second) {
    // What happened to the memory goes with it to its new name.
    std::swap(*m_buffers[first].block.array, *m_buffers[second].block.array);
    std::swap(m_buffers[first], m_buffers[second]);
    m_buffers[first].isOutput = m_buffers[second].isOutput = false;
    m_buffers[first].isUsed = m_buffers[second].isUsed = true;
}

CodeLine& Ledger::codeLineAt(const std::string& file, int line) {
    const Location where{line > 0 ? m_userPathOf(file) : "", line};
    return m_codeLines.try_emplace(where, CodeLine{where}).first->second;
}

void Ledger::noteUse(std::size_t buffer, Access access, Range bytes) {
    Buffer& used = m_buffers[buffer];
    if (!std::exchange(used.isUsed, true)) // Until then, only Clang's view of the source can tell.
        used.isOutput = access == Access::Write;
    const Range elements = used.block.array->elementsAt(bytes.first, bytes.count);
    for (std::uint64_t element = elements.first; element < elements.end() && access != Access::Read; ++element)
        used.isWritten[element] = true;
}

void Ledger::expectGroups(std::uint64_t groups) {
    const std::uint64_t running = m_quick ? std::min<std::uint64_t>(groups, 2) : groups;
    m_skippedGroups |= running < groups;
    const std::lock_guard lock(m_progressMutex);
    m_progress = {m_inspector.journal.launches(), m_launch.kernel, 0, running};
}

void Ledger::endGroup() {
    const std::lock_guard lock(m_progressMutex);
    ++m_progress.groupsDone;
}

CheckProgress Ledger::progress() const {
    const std::lock_guard lock(m_progressMutex);
    CheckProgress progress = m_progress;
    progress.findings = m_inspector.findings.messages();
    return progress;
}

std::vector<std::size_t> Ledger::partlyWritten() const {
    std::vector<std::size_t> buffers;
    for (std::size_t index = 0; index < m_buffers.size() && !m_skippedGroups; ++index)
        if (m_buffers[index].isOutput && contains(m_buffers[index].isWritten, false))
            buffers.push_back(index);
    return buffers;
}

void Ledger::addFindings(RunResult& result) const {
    if (m_failure)
        throw Failure(*m_failure);
    append(result.faults, m_inspector.findings.messages());
    result.isPartial = m_skippedGroups;
    if (m_skippedGroups)
        result.warnings.push_back({Severity::Note,
                                   "This check was partial: only the first and last group of each launch "
                                   "ran, and the results were not matched."});
    if (m_inspector.forgotUses)
        result.warnings.push_back({Severity::Warning,
                                   "The buffers are too large to remember every access, so a race between distant "
                                   "work-items may have been missed. Try smaller sizes."});
    for (const std::size_t buffer : partlyWritten()) {
        const std::vector<bool>& isWritten = m_buffers[buffer].isWritten;
        const std::string& name = m_buffers[buffer].block.array->name;
        result.warnings.push_back(
            {Severity::Note,
             fmt::format("Nothing wrote {} of {} of {}. The first is {}[{}].",
                         std::count(isWritten.begin(), isWritten.end(), false), counted(isWritten.size(), "element"),
                         name, name, std::find(isWritten.begin(), isWritten.end(), false) - isWritten.begin())});
    }
}

CheckReport Ledger::report() const {
    CheckReport report{m_inspector.journal.launches(), {}, partlyWritten(), m_inspector.journal.isCut()};
    for (const auto& [where, codeLine] : m_codeLines)
        if (where.line > 0 &&
            codeLine.globalLoads + codeLine.globalStores + codeLine.localLoads + codeLine.localStores > 0)
            report.lines.push_back(codeLine);
    return report;
}

Bytes Ledger::unwritten(const ReadUnwritten& request) const {
    const Range& range = request.range;
    const std::uint64_t count = request.buffer < m_buffers.size() ? m_buffers[request.buffer].isWritten.size() : 0;
    if (range.first > count || range.count > count - range.first)
        refuse("The check had no such elements.");
    Bytes flags;
    for (std::uint64_t element = range.first; element < range.end(); ++element)
        flags.push_back(static_cast<std::byte>(!m_buffers[request.buffer].isWritten[element]));
    return flags;
}

} // namespace kp
