#pragma once

#include "base/failure.h"
#include "protocol/device_info.h"

namespace kp {

/// Why a compiler does not know one of OpenCL's own functions or types.
struct Absence {
    enum class Cause { OlderLanguage, DeviceLacksIt };

    Cause cause = Cause::OlderLanguage;
    std::string explanation; ///< A sentence or two, which name it.
};

/// The name that a compiler's message says is not declared; empty if it says something else.
std::string undeclaredNameIn(std::string_view message);
/// Nothing if the name is not OpenCL's, or should be there under these build options.
std::optional<Absence> absenceOf(std::string_view name, const Target& target, const Strings& options);
/// The first of OpenCL's optional functions that a driver declared but then could not link.
std::optional<Absence> absenceInLinkLog(std::string_view log, const Target& target);

/// Rewords each error about such a name, and drops its guesses at a misspelling. True if the device lacks one.
bool explainAbsences(Messages& diagnostics, const Target& target, const Strings& options);

} // namespace kp
