#pragma once

#include "protocol/analysis.h"
#include "protocol/running.h"
#include "setup/project.h"

namespace kp {

/// Data files are opened by the runner, which keeps what it has read.
using FileInspector = std::function<FileFacts(const InspectFile&)>;

/// Resolves a setup against the kernels. Warnings and notes are added to `messages`.
Plan makePlan(const Project& project, const Analysis& analysis, const FileInspector& inspect, Messages& messages);

/// What the parts of planning share.
struct Planning {
    const Project& project;
    const Analysis& analysis;
    const FileInspector& inspect;
    Messages& messages;
    Scope scope;
};

std::vector<BufferPlan> planBuffers(Planning& planning);
std::vector<StepPlan> planSteps(Planning& planning, std::vector<BufferPlan>& buffers);
/// Refuses expected values that come, in the end, from the very buffer that they are for.
void requireIndependentExpectations(const Plan& plan);

/// Sets the shape of `storage` if it has none and the data has one. `buffers` are those that an expectation may read.
Recipe planData(Planning& planning, const Data& data, const std::string& name, Storage& storage,
                const std::vector<BufferPlan>& buffers = {});

/// The type, image format and flags of each buffer, by name; no shape yet. A buffer with no type is left out.
std::map<std::string, Storage> storagesOf(const Project& project, const Analysis& analysis);

/// Refuses a name that is not among `buffers`.
std::size_t indexOfBuffer(const std::vector<BufferPlan>& buffers, const std::string& name);

} // namespace kp
