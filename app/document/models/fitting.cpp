#include "document/models/fitting.h"

#include "base/lists.h"
#include "setup/guessing/inference.h"

namespace kp {

FittedSource fitSource(AnalyserClient& analyser, const Project& project, ProgramSource source, LiveSetup live,
                       DeviceLink* device, IfBroken ifBroken, const std::stop_token& stop) {
    const auto analysis = analyseProject(analyser, project, source, device, true, {}, stop);
    if (ifBroken == IfBroken::Fit || !hasErrors(analysis->diagnostics)) {
        followSource(live, analysis->kernels);
        live.setup = completed(live.setup, *analysis);
    }
    return {analysis, std::move(live), mapped(source.headers, [](const SourceText& header) { return header.path; })};
}

} // namespace kp
