#pragma once

#include <string_view>

namespace kp {

/// Refuses CBOR that encode() would not write: anything but numbers, text and lists of known length, and very deep
/// lists. The JSON library reads by recursion, and damaged bytes could overflow its stack.
void requirePlainCbor(std::string_view bytes);

} // namespace kp
