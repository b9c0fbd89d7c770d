#include "jobs/inspect.h"

#include "base/lists.h"
#include "setup/program_source.h"

namespace kp {

std::shared_ptr<const Analysis> analyseProject(AnalyserClient& analyser, const Project& project, ProgramSource& source,
                                               const DeviceLink* device, bool withSketches, Timeout timeout) {
    while (true) {
        Analyse request{source, device ? device->device().info.target : Target(), withSketches};
        if (device)
            append(request.source.options, device->driverMacros(source.options));
        auto analysis = analyser.analyse(request, timeout);
        if (!addHeaders(source, analysis->includedFiles, project))
            return analysis;
    }
}

void offerDefines(Messages& diagnostics) {
    Strings offered;
    for (Message& message : diagnostics) {
        const bool isType = message.text.starts_with("unknown type name '");
        if (!isType && !message.text.starts_with("use of undeclared identifier '"))
            continue;
        const std::string name = split(message.text, '\'').at(1);
        if (!isIdentifier(name) || contains(offered, name) || name.substr(0, 1) != upperCase(name.substr(0, 1)))
            continue;
        offered.push_back(name);
        message.fixes.push_back({.kind = isType ? Fix::Kind::DefineType : Fix::Kind::DefineNumber,
                                 .label = "Define " + name,
                                 .name = name});
    }
}

} // namespace kp
