#pragma once

#include "data/expressions/expression.h"
#include "data/type.h"

namespace kp {

enum class Form { Decimal, Hex, Text };

/// The shortest text that reads back as exactly this value.
std::string decimalText(Scalar scalar, const std::byte* value);
/// Hex shows the bits. Text shows bytes as characters and other types as decimals. Decimal names enumerators.
std::string cellText(const Field& field, const std::byte* value, Form form);

/// False if `text` is not a plain number; refuses a number that does not fit.
bool storeLiteral(Scalar scalar, std::string_view text, std::byte* to);
/// Stores a number, an enumerator or an expression.
void storeText(const Field& field, std::string_view text, const Scope& scope, std::byte* to);
/// What the user typed into a cell shown in `form`, as text for storeText(). Refuses what the field cannot hold.
std::string normalisedEntry(const Field& field, std::string_view typed, Form form, const Scope& scope);

} // namespace kp
