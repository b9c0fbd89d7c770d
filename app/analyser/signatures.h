#pragma once

#include "analyser/unit.h"

namespace kp {

/// Refuses a type that holds no plain data.
Type typeOf(CXType type);
bool isKernel(CXCursor function);
std::vector<Signature> signaturesOf(const Unit& unit);
std::vector<Type> namedTypesOf(const Unit& unit);

} // namespace kp
