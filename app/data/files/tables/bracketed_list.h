#pragma once

#include "data/files/tables/table_dialect.h"

namespace kp {

/// Reads "[[1, 2], [3, 4]]", as Python, NumPy, JSON and C write lists. Null if the text is no such list.
SharedElements readBracketedList(const TableText& table, const Layout& layout);

} // namespace kp
