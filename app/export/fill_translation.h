#pragma once

#include "export/host_program.h"

namespace kp {

/// Host code for a buffer's fill that gives Kernelpad's value for every element: one expression for all lanes of a
/// scalar or vector, else one for each field. Nothing if there is no such code. It refuses a fill that Kernelpad
/// refuses.
std::optional<std::vector<HostExpression>> translateFill(const HostProgram& program, std::size_t buffer,
                                                         const std::string& text, const Expression& planned);

} // namespace kp
