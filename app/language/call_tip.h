#pragma once

#include "protocol/analysis.h"

namespace kp {

struct CallTip {
    std::string signature;
    std::string description;
    std::size_t nameOffset = 0;     ///< Where the function's name starts in the text.
    std::size_t parameterStart = 0; ///< With `parameterEnd`, the part of `signature` that is being typed.
    std::size_t parameterEnd = 0;
};

/// For the innermost call of a known function that is still open at the end of `before`, the text up to the cursor.
/// It asks no process, so the GUI thread may call it. `functions` are those of the latest Analysis.
std::optional<CallTip> callTipAt(std::string_view before, const std::vector<FunctionInfo>& functions);

} // namespace kp
