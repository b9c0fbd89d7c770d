#pragma once

#include "runner/checking/probed_launch.h"

#include <set>

namespace kp {

Message describeFinding(const ProbedLaunch& launch, const kp_entry& entry);
/// `other` is where the rest of the group went, if that is known.
Message describeSplit(const ProbedLaunch& launch, const kp_entry& entry, const std::set<std::uint64_t>& items,
                      const ProbeSite* other);
/// At the line of `first`.
Message describeRace(const ProbedLaunch& launch, const kp_entry& first, const kp_entry& second);
/// For a race whose other side the replay did not show.
Message describeLoneRace(const ProbedLaunch& launch, const kp_entry& entry);

} // namespace kp
