#include "analyser/completion.h"
#include "analyser/diagnostics.h"
#include "analyser/instrument.h"
#include "analyser/program_variables.h"
#include "analyser/signatures.h"
#include "analyser/sketching/sketcher.h"
#include "analyser/symbols.h"
#include "base/lists.h"
#include "language/clang_server.h"
#include "language/dialect.h"
#include "protocol/requests.h"

namespace kp {
namespace {

std::string declarationsDigestOf(const Unit& unit, const ProgramSource& source) {
    std::string text = source.main.text;
    const Cursors lastFirst(unit.declarations().rbegin(), unit.declarations().rend());
    for (const CXCursor& function : lastFirst) {
        const CXCursor body = bodyOf(function);
        if (clang_Cursor_isNull(body) || !clang_Location_isFromMainFile(clang_getCursorLocation(body)))
            continue;
        // A directive in a body can change what follows it.
        if (const unsigned start = startOf(body), end = endOf(body);
            start < end && text.find('#', start) >= end && end <= text.size())
            text.erase(start, end - start);
    }
    for (const SourceText& header : source.headers)
        text += digest(header.text);
    return digest(text + join(source.options, " "));
}

Analysis analyse(const Analyse& request) {
    const Unit unit(request.source, request.target);
    Analysis analysis{.kernels = signaturesOf(unit),
                      .diagnostics = diagnosticsOf(unit),
                      .namedTypes = namedTypesOf(unit),
                      .includedFiles = unit.includedFiles(),
                      .declarationsDigest = declarationsDigestOf(unit, request.source),
                      .functions = functionsOf(unit),
                      .hasProgramVariables = hasProgramVariables(unit)};
    fitToTarget(analysis.diagnostics, request.source, request.target);
    if (request.withSketches) {
        analysis.sketches = sketchesOf(unit, request);
        // Clang drops what it cannot read, and a driver may still accept that.
        if (!hasErrors(analysis.diagnostics))
            for (Signature& kernel : analysis.kernels)
                markUsage(kernel, analysis.sketches);
    }
    return analysis;
}

} // namespace
} // namespace kp

/// Reads OpenCL C with libclang, over standard input and output. It is a process of its own because Clang can crash.
int main() {
    using namespace kp;
    const Overloaded reply{[](const Analyse& request) { return analyse(request); },
                           [](const Complete& request) { return completionsAt(request.point); },
                           [](const FindSymbol& request) { return findSymbol(request.point); },
                           [](const Instrument& request) { return instrument(request); }};
    serveWithClang<AnalyserRequest>(reply, [] { analyse({.source = {warmUpSource()}}); });
}
