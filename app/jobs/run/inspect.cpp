#include "jobs/run/inspect.h"

#include "base/lists.h"
#include "language/availability.h"
#include "setup/program_source.h"

namespace kp {
namespace {

bool asksForNewerLanguage(const Analysis& analysis, const Analyse& request) {
    return !languageChosenBy(request.source.options) &&
           std::ranges::any_of(analysis.diagnostics, [&](const Message& message) {
               return absenceOf(undeclaredNameIn(message.text), request.target, {}).has_value();
           });
}

} // namespace

SourcePoint pointIn(ProgramSource source, const DeviceLink* device, Location where) {
    if (device)
        append(source.options, device->driverMacros(source.options));
    if (where.file.empty())
        where.file = source.main.path;
    return {std::move(source), device ? device->target() : Target(), std::move(where)};
}

std::shared_ptr<const Analysis> analyseProject(AnalyserClient& analyser, const Project& project, ProgramSource& source,
                                               DeviceLink* device, bool withSketches, Timeout timeout,
                                               const std::stop_token& stop) {
    if (device)
        device->learnLanguage(source.options, timeout, stop);
    while (true) {
        SourcePoint view = pointIn(source, device, {});
        Analyse request{std::move(view.source), std::move(view.target), withSketches};
        auto analysis = analyser.analyse(request, timeout, stop);
        if (!device && asksForNewerLanguage(*analysis, request)) { // Some drivers would compile it as it is.
            request.target.defaultLanguage = request.target.newestLanguage;
            analysis = analyser.analyse(request, timeout, stop);
        }
        if (!addHeaders(source, analysis->includedFiles, project))
            return analysis;
    }
}

Messages mergeDiagnostics(const Messages& clang, const Messages& driver) {
    Messages merged = clang;
    for (const Message& theirs : driver) {
        const auto isSame = [&](const Message& ours) {
            // Versions of Clang word one fault differently, and place one inside a macro differently.
            const bool sameLine = ours.where.file == theirs.where.file && ours.where.line == theirs.where.line;
            const bool samePlace =
                theirs.where.line > 0 && (ours.where == theirs.where || ours.related == theirs.where);
            return samePlace || (sameLine && theirs.text.starts_with(ours.text));
        };
        const auto ours = std::ranges::find_if(clang, isSame);
        if (ours != clang.end()) {
            Severity& severity = merged[ours - clang.begin()].severity;
            severity = std::max(severity, theirs.severity);
        } else if (!contains(merged, theirs)) {
            merged.push_back(theirs);
        }
    }
    std::ranges::stable_sort(merged, {}, &Message::where);
    return merged;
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
        message.fixes.push_back({"Define " + name, Fix::Define{name, isType ? "float" : "16"}});
    }
}

} // namespace kp
