#pragma once

#include "base/failure.h"
#include "protocol/device_info.h"
#include "protocol/signature.h"
#include "protocol/sketch.h"
#include "protocol/source.h"

#include <variant>

namespace kp {

struct FunctionInfo {
    std::string name;
    std::string signature; ///< "float mix(float a, float b)".
};

struct Analysis {
    std::vector<Signature> kernels;
    Messages diagnostics;
    std::vector<Type> namedTypes; ///< The source's typedefs and records; `name` is how the source spells each.
    Strings includedFiles;
    std::vector<FunctionSketch> sketches;
    std::string declarationsDigest; ///< Unchanged by edits inside function bodies.
    std::vector<FunctionInfo> functions;
    bool hasProgramVariables = false; ///< Any that can change, at program scope or static.
};

struct Analyse {
    using Reply = Analysis;

    ProgramSource source;
    Target target;
    bool withSketches = false; ///< Also settles which parameters are read and written.

    bool operator==(const Analyse&) const = default;
};

/// A place in a source or in one of its headers.
struct SourcePoint {
    ProgramSource source;
    Target target;
    Location where;
};

struct Completion {
    enum class Kind { Variable, Field, Swizzle, Function, Builtin, Macro, Type, Constant, Keyword };

    std::string name;
    Kind kind = Kind::Variable;
    std::string detail; ///< A type or a signature.
    std::string description;
};

/// What may stand in place of the word that ends at the point: the names that begin with it, the likeliest first.
struct Complete {
    using Reply = std::vector<Completion>;

    SourcePoint point;
};

struct Symbol {
    std::string name;
    std::string declaration; ///< "float4 sum", a signature, or a macro's definition.
    std::string description; ///< Its size, its value, or what a built-in does.
    Location definition;     ///< Empty for what OpenCL itself defines.
};

/// For hovering, and for going to a definition.
struct FindSymbol {
    using Reply = std::optional<Symbol>;

    SourcePoint point;
};

struct Instrumented {
    ProgramSource source;
    Type type;       ///< Of the expression.
    Strings kernels; ///< Those that can reach the line.
};

/// Makes a copy of the source that records an expression just before a line runs. Where several statements share
/// the line, a column chooses among them.
struct Instrument {
    using Reply = Instrumented;

    SourcePoint point;
    std::string expression;
};

} // namespace kp
