#pragma once

#include "analyser/unit.h"

namespace kp {

std::vector<FunctionInfo> functionsOf(const Unit& unit);
std::optional<Symbol> findSymbol(const SourcePoint& point);

} // namespace kp
