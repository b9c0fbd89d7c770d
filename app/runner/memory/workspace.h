#pragma once

#include "runner/memory/device_memory.h"
#include "runner/memory/file_cache.h"

namespace kp {

/// The present plan's buffers: what each starts as, what it holds on the device, and what it should end as.
/// Const members may run together; the others need the workspace to themselves.
class Workspace {
public:
    explicit Workspace(const Device& device) : m_device(device) {}

    FileFacts inspect(const InspectFile& request);
    void load(Plan plan);
    const Plan& plan() const { return m_plan; }

    /// Allocates and fills what has no contents yet; from Init, also all that may differ from its starting contents.
    void prepare(Run::From from);
    /// Keeps a copy of the starting contents on the device, if there is room, so that repeats need no upload.
    void keepStarts();
    Transfers timeTransfers();
    /// For a kernel's argument. The buffer counts as changed from then on, since `const` is no promise.
    const cl::Memory& lend(std::size_t buffer, const Parameter& parameter);
    void exchange(std::size_t first, std::size_t second);
    void checkGuards(RunResult& result);
    /// Whether no contents are left over from an earlier plan's starting values.
    bool startsAreCurrent() const;
    /// Whether no kernel has had it since it was filled.
    bool isUntouched(std::size_t buffer) const;

    std::vector<BufferMatch> matchExpected();
    /// Whether it has matched values that the setup gives. Another buffer's do not count: they are results too.
    bool isAsExpected(std::size_t buffer) const;
    /// Null if the buffer has nothing in that role.
    SharedElements elements(std::size_t buffer, Role role) const;
    std::vector<SliceSizes> read(const std::vector<Slice>& slices, Bytes& bulk) const;
    std::optional<std::uint64_t> findMismatch(const FindMismatch& request) const;
    /// One at a time. Of no values, if it is stopped.
    Statistics summarise(const std::vector<Region>& regions, const std::stop_token& stop = {}) const;

private:
    struct StartSummary {
        Region region;
        Statistics statistics;
    };
    struct Slot {
        SharedElements start;
        SharedElements wanted;
        std::shared_ptr<DeviceMemory> memory; ///< Null until filled.
        cl::Buffer keptStart;
        /// The last of `start`, which the table asks for again after every run. Only summarise() uses it.
        mutable std::optional<StartSummary> summary;
        /// The buffers that `memory` has been in this run while a kernel could write it. A swap takes them along.
        std::vector<std::size_t> writtenAs;
        bool isSwapped = false; ///< In this run.
        bool holdsStart = false;
        bool startChanged = false;
    };
    struct Match {
        SharedElements wanted;
        Matcher matcher;
    };

    std::shared_ptr<const Match> matchOf(std::size_t buffer) const;
    void forgetMatches();
    Strings namesAt(const std::vector<std::size_t>& buffers) const;

    const Device& m_device;
    FileCache m_files;
    Plan m_plan;
    std::vector<Slot> m_slots;
    std::size_t m_allocations = 0;
    mutable std::mutex m_matchesMutex; ///< Lets matchExpected() run beside reads.
    std::map<std::size_t, std::shared_ptr<const Match>> m_matches;
};

} // namespace kp
