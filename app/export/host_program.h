#pragma once

#include "export/export_job.h"
#include "export/host_expression.h"
#include "export/host_types.h"

namespace kp {

/// The host's names for a buffer.
struct HostBuffer {
    std::string memory;
    std::string start;
    std::string wanted;
    std::string result;
    std::vector<HostExpression> shape;
    HostExpression count;
};

/// A host program while it is written: what the writers of its parts share.
struct HostProgram {
    HostProgram(const RunJob& job, const HostDialect& dialect);

    /// The most readable translation that has the planned value.
    HostExpression translateConstant(const std::string& text, const Expression& planned,
                                     HostExpression::Kind kind) const;
    /// The function for `type` that this phrase of the dialect defines; it is added to the library once.
    std::string functionFor(const Type& type, std::string_view verb, std::string_view definition, Strings more = {});
    std::string literal(std::string_view text) const { return stringLiteral(dialect.language, text); }
    /// From an element of a buffer to the number that an expression reads. `lane` is the code of its lane.
    std::string pathIn(const HostExpression& element, const std::string& lane);
    void when(const std::string& condition, const std::string& statement);
    /// Has the program release something at its end.
    void release(std::string_view form, const std::string& name) { releases.push_back(phrase(form, {name})); }

    const RunJob& job;
    const Setup& setup;
    const Plan& plan;
    const HostDialect& dialect;
    HostLibrary library;
    HostLibrary constants;
    HostNames names;
    HostTypes types;
    HostScope scope; ///< The constants.
    std::vector<HostBuffer> buffers;
    std::map<std::string, std::string> functions;
    CodeText code;
    Strings releases;
    ExportedProgram exported;
    std::stop_token stop;
};

// The parts of the main function, in its order.

/// The starting values, then the expected ones that are known before the run.
void writeData(HostProgram& program);
/// Context, program and buffers. It adds the source files.
void writeDeviceSetup(HostProgram& program);
void writeSteps(HostProgram& program);
/// Reads, prints and matches. False if nothing is expected.
bool writeResults(HostProgram& program);

// What several parts need.

/// Has `body` write the code for one number of the run, in a loop if there are several. It gets the position in the
/// run.
void forEachLane(CodeText& code, const HostDialect& dialect, const NumberRun& run,
                 const std::function<void(const std::string&)>& body);
/// An image's first `count` sides.
Strings sidesOf(const HostBuffer& image, std::size_t count, const HostDialect& dialect);
/// As a launch takes them.
std::string sizesOf(const Strings& sizes, const HostDialect& dialect);
/// Assignments for the cells that were edited; nothing if one is in a union's lesser member.
std::optional<Strings> editsOf(HostProgram& program, const std::string& array, const Type& type, const Recipe& recipe);

} // namespace kp
