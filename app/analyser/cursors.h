#pragma once

#include "base/failure.h"
#include "language/dialect.h"

#include <clang-c/Index.h>

#include <functional>
#include <string>
#include <vector>

// Small conveniences over libclang's C interface.

namespace kp {

using Cursors = std::vector<CXCursor>;

/// Copies the string and disposes of it.
std::string take(CXString string);

std::string nameOf(CXCursor cursor);
Cursors childrenOf(CXCursor cursor);
/// Those of a struct or union, anonymous ones too.
Cursors fieldsOf(CXType record);
void forEachDescendant(CXCursor cursor, std::function<void(CXCursor)> visit);
/// Clang's spelling of a type or a name, as a user would write it.
std::string tidied(std::string_view spelling);
CXType canonicalTypeOf(CXCursor cursor);
/// The declaration as Clang prints it, with macros expanded.
std::string printed(CXCursor declaration, bool withBody);
/// A null cursor for a function that is only declared.
CXCursor bodyOf(CXCursor function);

std::string pathOf(CXFile file);
/// Where the text stands in a file; for a macro, where it is used.
Location locationOf(CXSourceLocation location);
unsigned offsetOf(CXSourceLocation location);
unsigned startOf(CXCursor cursor);
unsigned endOf(CXCursor cursor);

bool isArray(CXType type);
bool isVector(CXType type);
bool isImage(CXType type);

} // namespace kp
