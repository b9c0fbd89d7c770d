#include "jobs/tune/configuration_finder.h"

#include "base/lists.h"

#include <numeric>
#include <random>
#include <set>

namespace kp {
namespace {

constexpr std::size_t mostListed = 100000;
// A step gives one axis a value. Counting steps, and not time, makes every search end alike.
constexpr std::uint64_t stepsOfASearch = 2000000;
constexpr std::uint64_t stepsOfADraw = 20000;

/// Gives the axes values one by one, and turns back as soon as a condition cannot hold.
class ConfigurationFinder {
public:
    ConfigurationFinder(const Setup& setup, std::stop_token stop)
        : m_conditions(setup), m_stop(std::move(stop)), m_current(setup.sweep.size()) {
        for (const Sweep& axis : setup.sweep) {
            Configuration& positions = m_positions.emplace_back(axis.values.size());
            std::iota(positions.begin(), positions.end(), 0);
        }
    }

    /// Whether it found them all.
    bool list(std::uint64_t steps) {
        m_lastStep = steps;
        return descend(0);
    }

    /// Each draw takes the values in a random order, up to the first configuration.
    void sample() {
        m_generator.emplace(1);
        const std::uint64_t end = m_step + stepsOfASearch;
        for (std::size_t draw = 0; draw < mostListed && m_step < end && found.size() < mostListed; ++draw) {
            m_lastStep = m_step + stepsOfADraw;
            descend(0);
        }
    }

    std::set<Configuration> found;

private:
    /// False once the search is to end.
    bool descend(std::size_t depth) {
        if (depth == m_current.size()) {
            found.insert(m_current);
            return !m_generator && found.size() <= mostListed;
        }
        const std::size_t axis = m_conditions.order()[depth];
        Configuration& positions = m_positions[axis];
        for (std::size_t next = 0; next < positions.size(); ++next) {
            if (m_stop.stop_requested())
                refuse("Stopped.");
            if (++m_step > m_lastStep)
                return false;
            if (m_generator)
                std::swap(positions[next], positions[next + (*m_generator)() % (positions.size() - next)]);
            m_current[axis] = positions[next];
            if (m_conditions.admit(depth, positions[next]) && !descend(depth + 1))
                return false;
        }
        return true;
    }

    SweepConditions m_conditions;
    std::stop_token m_stop;
    std::vector<Configuration> m_positions; ///< For each axis, in the order in which they are tried.
    Configuration m_current;
    std::optional<std::mt19937_64> m_generator;
    std::uint64_t m_step = 0;
    std::uint64_t m_lastStep = 0;
};

} // namespace

std::vector<Configuration> configurationsOf(const Setup& setup, bool maySample, const std::stop_token& stop) {
    double size = 1;
    for (const Sweep& axis : setup.sweep)
        size *= static_cast<double>(axis.values.size());

    ConfigurationFinder finder(setup, stop);
    const bool isListed = finder.list(size <= mostListed ? UINT64_MAX : stepsOfASearch);
    if (!isListed && !maySample)
        refuse("The sweep has {:.0f} configurations, too many to {}. Give it a time budget, which samples them.", size,
               finder.found.size() > mostListed ? "try" : "search for all that meet its conditions");
    if (!isListed) {
        // The start of a long list is no fair sample, but the few that a search came by are worth keeping.
        std::set<Configuration> listed = std::exchange(finder.found, {});
        finder.sample();
        if (listed.size() <= finder.found.size() || finder.found.size() < 100)
            finder.found.merge(listed);
    }
    if (finder.found.empty() && isListed)
        refuse("No configuration of the sweep meets its conditions.");
    if (finder.found.empty())
        refuse("A long search among {:.0f} configurations found none that meets the sweep's conditions. Write "
               "conditions that each use fewer names, or sweep fewer values.",
               size);
    return {finder.found.begin(), finder.found.end()};
}

} // namespace kp
