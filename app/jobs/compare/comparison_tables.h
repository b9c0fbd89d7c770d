#pragma once

#include "base/text_table.h"
#include "jobs/compare/compare_job.h"
#include "jobs/compare/timing_text.h"

namespace kp {

/// "faster (-12.0% from 1.36 ms)"; empty without a baseline.
std::string describeChange(const DeviceResult& result);

inline constexpr const char* statusHeading = "Status";

/// One column a device. Rows that no device has anything for are left out.
TextTable summaryTable(const Comparison& comparison);
/// The properties and extensions in which the devices differ.
TextTable propertyTable(const std::vector<DeviceEntry>& devices);

/// Some rows of one buffer on every device that has it.
struct ValuesPage {
    TextTable table;
    std::vector<std::vector<bool>> differs; ///< From the reference, for each cell of the table.
    std::uint64_t first = 0;                ///< The element of the first row.
    std::size_t rowsPerElement = 1;
};

// These read from the runners, so they block.

ValuesPage valuesAround(const Comparison& comparison, const std::string& buffer, std::uint64_t element);
/// The nearest element beyond `from` in which any device differs, going round at the ends.
std::optional<std::uint64_t> findDifference(const Comparison& comparison, const std::string& buffer, std::uint64_t from,
                                            Direction direction);

} // namespace kp
