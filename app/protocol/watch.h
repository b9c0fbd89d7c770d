#pragma once

#include "base/files.h"
#include "protocol/done.h"
#include "protocol/launch.h"
#include "protocol/source.h"

namespace kp {

/// The start of the buffer that an instrumented kernel records into. A count for each work-item follows it, and from
/// `valuesOffset` on, the values: all work-items' first, then all their second.
struct RecordingHeader {
    std::uint32_t items = 0;
    std::uint32_t passes = 0;
    std::uint32_t valuesOffset = 0;
    std::uint32_t local[3] = {}; ///< Filled in by the kernel, since the driver may choose it.
};

/// What a run of an instrumented program is to record.
struct Recorder {
    Strings kernels; ///< Those that take the recording's buffer as an extra, last argument.
    std::size_t valueSize = 0;
    std::uint64_t launch = 0; ///< Among the launches of those kernels, from 0.
};

struct Recording {
    std::uint64_t launches = 0; ///< Of the kernels that can reach the line.
    std::string kernel;
    LaunchSizes sizes;        ///< `local` is empty only if the driver chose it and no work-item came by.
    std::uint64_t items = 0;  ///< How many work-items, from the first, were recorded.
    std::uint64_t passes = 0; ///< The most values that are kept for one work-item.
    Bytes visits;             ///< For each of `items` a 32-bit count, which may exceed `passes`.
    Bytes values;             ///< `passes` times `items` values.
};

/// Takes that of the last Run.
struct ReadRecording {
    using Reply = Recording;
};

} // namespace kp
