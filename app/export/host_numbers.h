#pragma once

#include "data/number.h"
#include "export/code_text.h"

// How the host languages spell scalars.

namespace kp {

/// "int32_t" or "np.int32".
std::string hostScalar(HostLanguage language, Scalar scalar);
/// For use inside a string literal; it shows every digit that tells two values apart.
std::string printFormat(HostLanguage language, Scalar scalar);
/// Exactly the value that these bytes hold.
std::string hostLiteral(HostLanguage language, Scalar scalar, const std::byte* value);
/// The value as the scalar holds it.
std::string hostLiteral(HostLanguage language, Scalar scalar, const Number& value);

} // namespace kp
