#pragma once

#include "simulator/array.h"

#include <deque>

namespace kp {

/// The run's launches and, up to a limit, every use of global and local memory in them.
class Journal {
public:
    void beginLaunch(const std::string& kernel, const LaunchSizes& sizes) {
        m_launches.push_back({kernel, sizes, {m_entries.size(), 0}});
    }
    /// `array` must outlive the journal.
    void add(const Use& use, const Array& array, Range elements);

    std::uint64_t launches() const { return m_launches.size(); }
    /// "9" or "(3, 4)", for a work-item of the latest launch.
    std::string nameOf(std::uint64_t item) const { return describeId(m_launches.back().sizes.idOf(item)); }
    bool isCut() const { return m_cut; }
    CellHistory history(const WhoTouched& request) const;
    Footprint footprint(const WorkItem& item) const;

private:
    struct Launch {
        std::string kernel;
        LaunchSizes sizes;
        Range entries;
    };
    struct Entry {
        Use use;
        const Array* array;
        Range elements;
    };

    std::vector<Launch> m_launches;
    std::deque<Entry> m_entries;
    bool m_cut = false;
};

} // namespace kp
