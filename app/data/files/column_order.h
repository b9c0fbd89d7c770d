#pragma once

#include "base/text.h"

namespace kp {

/// How many of a file's `columns` are named after one of the `fields`.
std::size_t countNamedColumns(const Strings& columns, const Strings& fields);

/// The field that each column fills: the one of its name, or else the one in its place. Refuses if those two clash.
/// There are as many columns as fields.
std::vector<std::size_t> fieldsOfColumns(const Strings& columns, const Strings& fields);

} // namespace kp
