#pragma once

#include "analyser/unit.h"

namespace kp {

bool isKernel(CXCursor function);
std::vector<Signature> signaturesOf(const Unit& unit);
std::vector<Type> namedTypesOf(const Unit& unit);

} // namespace kp
