#pragma once

#include "protocol/generated_code.h"
#include "runner/building/compiler.h"

namespace kp {

GeneratedCode generatedCodeOf(const Device& device, const Program& program, const std::string& kernelName);

} // namespace kp
