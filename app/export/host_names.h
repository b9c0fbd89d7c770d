#pragma once

#include "base/text.h"

#include <set>

namespace kp {

/// Hands out identifiers, each once, that stay clear of a language's own.
class HostNames {
public:
    /// `reserved` is a file of words in resources/export. Its lines that start with @ are headings.
    HostNames(std::string_view reserved, const Strings& taken);

    /// `wish` itself, or something close to it.
    std::string claim(std::string_view wish);

private:
    std::set<std::string> m_taken;
    Strings m_reservedStarts;
};

/// With an underscore for each character that no identifier may hold, but for those that are `allowed`.
std::string withPlainCharacters(std::string_view text, std::string_view allowed = {});

} // namespace kp
