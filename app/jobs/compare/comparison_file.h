#pragma once

#include "jobs/compare/compare_job.h"

#include <nlohmann/json_fwd.hpp>

namespace kp {

nlohmann::ordered_json jsonOf(const Timing& timing);
nlohmann::ordered_json jsonOf(const Peaks& peaks);
nlohmann::ordered_json jsonOf(const Comparison& comparison);

/// Refuses a name that does not end in .csv, .json or .md.
void requireComparisonFormat(const Path& path);
void saveComparison(const Path& path, const Comparison& comparison);
/// From a comparison that was saved or printed as JSON.
Baseline loadBaseline(const Path& path);

} // namespace kp
