#include "runner/surveying.h"

namespace kp {
namespace {

SharedElements surveyedElements(const Workspace& workspace, std::size_t buffer, Role role) {
    SharedElements elements = workspace.elements(buffer, role);
    if (!elements)
        refuse("The buffer has no results now. Run first.");
    return elements;
}

} // namespace

Survey survey(const Workspace& workspace, const SurveyBuffer& request) {
    const SharedElements values = surveyedElements(workspace, request.buffer, request.role);
    return surveyOf(*values, *surveyedElements(workspace, request.buffer, Role::Start),
                    workspace.plan().buffers[request.buffer].tolerance());
}

Fingerprint fingerprint(const Workspace& workspace, const FingerprintBuffer& request) {
    return {fingerprintOf(*surveyedElements(workspace, request.buffer, request.role))};
}

} // namespace kp
