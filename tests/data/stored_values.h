#pragma once

#include "data/elements.h"

#include <span>

namespace kp {

/// The values' bytes as elements of a built-in type.
template <class T>
StoredElements storedAs(const char* type, const std::vector<T>& values) {
    const Layout layout(*builtinType(type));
    const auto bytes = std::as_bytes(std::span(values));
    return {layout, {bytes.size() / layout.size()}, {bytes.begin(), bytes.end()}};
}

} // namespace kp
