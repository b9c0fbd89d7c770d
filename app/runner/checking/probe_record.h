#pragma once

#include "runner/checking/probe_settings.h"
#include "runner/memory/fenced_memory.h"

namespace kp {

/// What one launch has left in the record.
struct LaunchLog {
    std::vector<kp_entry> entries;
    std::vector<uint> tallies;
    uint wishes = 0;
    bool isCut = false;

    std::uint64_t timesOf(const kp_entry& entry) const {
        return tallies.at(2 * (entry.site * KP_FINDINGS + entry.what) + 1);
    }
};

/// The buffer through which probed kernels are told about a launch, and tell what they find.
class ProbeRecord {
public:
    ProbeRecord(const Device& device, const ProbedProgram& program, const ProbeSettings& settings, uint entryRoom);

    const cl::Buffer& buffer() const { return m_buffer; }
    /// With the places and the room filled in.
    kp_header header() const { return m_header; }
    /// Where the shadow of a variable of the program is.
    std::uint64_t cellsOf(std::size_t id) const { return m_cellsAt.at(id); }

    void beginLaunch(const kp_header& header, const std::vector<kp_description>& descriptions);
    /// Waits for the launch.
    LaunchLog endLaunch();
    /// What a launch under way has found so far. Only a CPU device shows that.
    LaunchLog peek() const;
    /// Two for each of the program's counters, over all launches.
    std::vector<std::uint64_t> traffic() const;

private:
    using Reader = std::function<void(std::size_t word, std::size_t bytes, void* to)>;

    LaunchLog logThrough(const Reader& read) const;
    void clear(std::size_t firstWord, std::size_t endWord) const;

    const Device& m_device;
    std::size_t m_sites;
    std::size_t m_objects;
    std::size_t m_counters;
    kp_header m_header{};
    std::map<std::size_t, std::uint64_t> m_cellsAt;
    std::size_t m_outerCellsAt = 0;
    bool m_hasFindings = false;
    std::optional<FencedMemory> m_host;
    cl::Buffer m_buffer;
};

} // namespace kp
