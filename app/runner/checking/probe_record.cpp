#include "runner/checking/probe_record.h"

namespace kp {

ProbeRecord::ProbeRecord(const Device& device, const ProbedProgram& program, const ProbeSettings& settings,
                         uint entryRoom)
    : m_device(device), m_sites(program.sites.size()), m_objects(program.firstVariable + program.variables.size()),
      m_counters(2 * program.counters.size()) {
    std::uint64_t words = (sizeof(kp_header) + m_objects * sizeof(kp_description)) / sizeof(uint);
    // Each part begins at an even word, for the entries' wide fields.
    const auto take = [&](std::uint64_t count) {
        return static_cast<uint>(std::exchange(words, words + (count + 1) / 2 * 2));
    };
    m_header.talliesAt = take(2 * m_sites * KP_FINDINGS);
    m_header.racesAt = take(m_objects);
    m_header.throttlesAt = take(2 * m_sites * KP_THROTTLES);
    m_header.trafficAt = take(2 * m_counters);
    m_outerCellsAt = words;
    for (std::size_t index = 0; index < program.variables.size(); ++index)
        if (const ProbedVariable& variable = program.variables[index]; variable.space == Space::Global)
            m_cellsAt[program.firstVariable + index] =
                take(cellsIn(variable.byteSize(), variable.grain) * settings.globalWords());
    m_header.entriesAt = take(entryRoom * sizeof(kp_entry) / sizeof(uint));
    m_header.entryRoom = entryRoom;
    m_header.watchedItem = ~ulong{};

    const std::size_t bytes = words * sizeof(uint);
    if (device.info.type == DeviceType::Cpu)
        m_host.emplace(bytes, FencedMemory::Label{"Check's own record", 0, 1, bytes});
    m_buffer = cl::Buffer(device.context, m_host ? CL_MEM_USE_HOST_PTR : CL_MEM_READ_WRITE, bytes,
                          m_host ? m_host->data() : nullptr);
    clear(0, m_header.entriesAt);
}

void ProbeRecord::clear(std::size_t firstWord, std::size_t endWord) const {
    if (endWord > firstWord)
        m_device.queue.enqueueFillBuffer(m_buffer, uint{}, firstWord * sizeof(uint),
                                         (endWord - firstWord) * sizeof(uint));
}

void ProbeRecord::beginLaunch(const kp_header& header, const std::vector<kp_description>& descriptions) {
    if (std::exchange(m_hasFindings, false))
        clear(m_header.talliesAt, m_header.trafficAt);
    clear(m_outerCellsAt, m_header.entriesAt);
    Bytes front(sizeof header + descriptions.size() * sizeof(kp_description));
    std::memcpy(front.data(), &header, sizeof header);
    std::ranges::copy(std::as_bytes(std::span(descriptions)), front.data() + sizeof header);
    m_device.queue.enqueueWriteBuffer(m_buffer, CL_TRUE, 0, front.size(), front.data());
}

LaunchLog ProbeRecord::logThrough(const Reader& read) const {
    kp_header header{};
    read(0, sizeof header, &header);
    LaunchLog log{.wishes = header.wishes, .isCut = header.entryCount > m_header.entryRoom};
    if (header.entryCount == 0)
        return log;
    log.entries.resize(std::min(header.entryCount, m_header.entryRoom));
    read(m_header.entriesAt, log.entries.size() * sizeof(kp_entry), log.entries.data());
    log.tallies.resize(2 * m_sites * KP_FINDINGS);
    read(m_header.talliesAt, log.tallies.size() * sizeof(uint), log.tallies.data());
    // Code without probes can write anywhere.
    std::erase_if(log.entries, [&](const kp_entry& entry) {
        return entry.site >= m_sites || entry.what > KP_TOUCH ||
               (entry.object >= m_objects && entry.object != KP_NOTHING);
    });
    return log;
}

LaunchLog ProbeRecord::endLaunch() {
    LaunchLog log = logThrough([this](std::size_t word, std::size_t bytes, void* to) {
        m_device.queue.enqueueReadBuffer(m_buffer, CL_TRUE, word * sizeof(uint), bytes, to);
    });
    m_hasFindings = !log.entries.empty();
    return log;
}

LaunchLog ProbeRecord::peek() const {
    if (!m_host)
        return {};
    return logThrough([this](std::size_t word, std::size_t bytes, void* to) {
        std::memcpy(to, m_host->data() + word * sizeof(uint), bytes);
    });
}

std::vector<std::uint64_t> ProbeRecord::traffic() const {
    std::vector<std::uint64_t> counts(m_counters);
    if (!counts.empty())
        m_device.queue.enqueueReadBuffer(m_buffer, CL_TRUE, m_header.trafficAt * sizeof(uint),
                                         counts.size() * sizeof counts[0], counts.data());
    return counts;
}

} // namespace kp
