#pragma once

#include "protocol/simulation.h"
#include "simulator/inspector.h"

#include <mutex>

namespace kp {

/// All that is known about one checked run. The plugin writes it, and the runner reads it.
class Ledger final : public Simulation {
public:
    void beginRun(const Plan& plan, PathFinder userPathOf, bool quick) override;
    void beginLaunch(const LaunchPlan& launch, const LaunchSizes& sizes) override;
    void swap(std::size_t first, std::size_t second) override;
    void addFindings(RunResult& result) const override;

    CheckProgress progress() const override;
    CheckReport report() const override;
    Bytes unwritten(const ReadUnwritten& request) const override;
    CellHistory history(const WhoTouched& request) const override { return m_inspector.journal.history(request); }
    Footprint footprint(const WorkItem& item) const override { return m_inspector.journal.footprint(item); }

    Inspector& inspector() { return m_inspector; }
    const LaunchPlan& launch() const { return m_launch; }
    /// `file` is the driver's name for it.
    CodeLine& codeLineAt(const std::string& file, int line);
    /// It lasts as long as the run's results.
    Array& keep(Array array) { return m_arrays.emplace_back(std::move(array)); }
    Block& blockOf(std::size_t buffer) { return m_buffers.at(buffer).block; }
    void noteUse(std::size_t buffer, Access access, Range bytes);
    void expectGroups(std::uint64_t groups);
    void endGroup();
    /// The simulator has given up on a launch.
    void abandon(Failure failure) { m_failure = std::move(failure); }

private:
    struct Buffer {
        Block block;
        std::vector<bool> isWritten; ///< For each element.
        bool isOutput = false;       ///< Not one that is changed in place, where leaving elements alone is normal.
        bool isUsed = false;
    };

    std::vector<std::size_t> partlyWritten() const;

    PathFinder m_userPathOf;
    bool m_quick = false;
    bool m_skippedGroups = false;
    LaunchPlan m_launch;
    Inspector m_inspector;
    std::map<Location, CodeLine> m_codeLines;
    std::deque<Array> m_arrays;
    std::vector<Buffer> m_buffers;
    std::optional<Failure> m_failure;
    mutable std::mutex m_progressMutex;
    CheckProgress m_progress;
};

} // namespace kp
