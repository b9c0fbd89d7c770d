#pragma once

#include "protocol/check.h"
#include "protocol/plan.h"
#include "protocol/probe_layout.h"

namespace kp {

/// A buffer, an array or a variable, as the user knows it.
struct ProbedArray {
    std::string name; ///< Empty for a string.
    Space space = Space::Private;
    std::uint64_t elementSize = 1;
    Sizes shape; ///< x first, so float[3][8] is 8 × 3. Empty for a plain variable.
    std::optional<std::size_t> buffer;

    std::uint64_t byteSize() const { return product(shape) * elementSize; }
    /// The elements that some bytes inside the array belong to.
    Range elementsAt(std::uint64_t offset, std::uint64_t size) const;
    /// "tile[2][5]", for the element that holds a byte, which may lie outside the array.
    std::string cellAt(std::int64_t offset) const;
    /// "10 elements", "3 × 8 elements".
    std::string extent() const;
};

/// One launch of a probed kernel, which gives the numbers in its log their meaning.
struct ProbedLaunch {
    const ProbedProgram* program = nullptr;
    const Plan* plan = nullptr;
    const LaunchPlan* launch = nullptr;
    std::uint64_t number = 0; ///< Among all the launches of the run.
    LaunchSizes sizes;
    Sizes localBytes;

    /// How many there are along each of the launch's axes.
    Sizes groups() const;
    /// Nothing for NULL.
    std::optional<ProbedArray> arrayOf(std::size_t id) const;
    /// "9", or "(3, 4)".
    std::string nameOf(std::uint64_t item) const { return describeId(sizes.idOf(item)); }
    const ProbeSite& siteOf(const kp_entry& entry) const { return program->sites.at(entry.site); }
};

Access accessOf(const kp_entry& touch);
std::string_view verbOf(Access access);
/// "line 3", with its file's name unless that is the file of `from`.
std::string lineOf(const Location& where, const Location& from);
/// Without its column.
Location wholeLineOf(const Location& where);

} // namespace kp
