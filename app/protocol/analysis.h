#pragma once

#include "base/failure.h"
#include "protocol/device_info.h"
#include "protocol/signature.h"
#include "protocol/sketch.h"
#include "protocol/source.h"

#include <variant>

namespace kp {

struct Analysis {
    std::vector<Signature> kernels;
    Messages diagnostics;
    std::vector<Type> namedTypes; ///< The source's typedefs and records; `name` is how the source spells each.
    Strings includedFiles;
    std::vector<FunctionSketch> sketches;
    std::string declarationsDigest; ///< Unchanged by edits inside function bodies.
};

struct Analyse {
    using Reply = Analysis;

    ProgramSource source;
    Target target;
    bool withSketches = false; ///< Also settles which parameters are read and written.

    bool operator==(const Analyse&) const = default;
};

using AnalyserRequest = std::variant<Analyse>;

} // namespace kp
