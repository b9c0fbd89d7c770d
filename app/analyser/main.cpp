#include "analyser/completion.h"
#include "analyser/diagnostics.h"
#include "analyser/dialect.h"
#include "analyser/instrument.h"
#include "analyser/program_variables.h"
#include "analyser/signatures.h"
#include "analyser/sketching/sketcher.h"
#include "analyser/symbols.h"
#include "base/lists.h"
#include "base/memory_cap.h"
#include "base/system.h"
#include "protocol/requests.h"
#include "protocol/wire/encoding.h"
#include "protocol/wire/giving_up.h"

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

/// An honest source takes memory in proportion to its size.
MemoryCap capFor(const Frame& request) {
    const std::uint64_t limit = (768 << 20) + 64 * request.header.size();
    return {limit, [limit] {
                giveUp(GivingUp::SourceTooCostly,
                       fmt::format("Clang was stopped at {} of memory while reading the source. Look for macros or "
                                   "#includes that multiply without end.",
                                   humanBytes(limit)));
            }};
}

} // namespace
} // namespace kp

/// Reads OpenCL C with libclang, over standard input and output. It is a process of its own because Clang can crash.
int main() {
    using namespace kp;
    try {
        const Descriptor input = standardInput();
        const Descriptor output = standardOutput();
        Channel channel(input, output);
        channel.greet();
        endOnHangUp(input);
        // Clang's first reading takes twice as long as later ones, and the first request may be waiting for a driver.
        if (!input.waitReadable(0))
            analyse({.source = {.main = {"/warm.cl", "kernel void k(global int* v) { v[get_global_id(0)] = 1; }"}}});
        const Overloaded reply{[](const Analyse& request) { return analyse(request); },
                               [](const Complete& request) { return completionsAt(request.point); },
                               [](const FindSymbol& request) { return findSymbol(request.point); },
                               [](const Instrument& request) { return instrument(request); }};
        while (const std::optional<Frame> frame = channel.receive()) {
            const MemoryCap cap = capFor(*frame);
            std::visit(
                [&](const auto& request) { answer(channel, frame->number, [&](Bytes&) { return reply(request); }); },
                decode<AnalyserRequest>(frame->header));
        }
    } catch (const std::exception& error) {
        giveUp(GivingUp::CannotServe, error.what());
    }
    return 0;
}
