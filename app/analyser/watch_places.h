#pragma once

#include "analyser/unit.h"

namespace kp {

/// Where code can be put so that it runs just before a statement.
struct WatchPlace {
    std::string function;
    std::size_t offset = 0;
    bool isInBlock = false; ///< Otherwise the grammar allows only one statement there.

    /// The text to insert, which evaluates `expression` and leaves the statement's meaning alone.
    std::string codeFor(const std::string& expression) const;
};

/// The places that a line may mean, the likeliest first. Refuses a line that runs nothing.
std::vector<WatchPlace> watchPlacesAt(const Unit& unit, const Location& where);

} // namespace kp
