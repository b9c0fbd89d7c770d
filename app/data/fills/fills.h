#pragma once

#include "data/elements.h"
#include "data/expressions/expression.h"

namespace kp {

/// `scope`, with the variables that a fill may use.
Scope fillScope(Scope scope);

SharedElements zeroFill(Layout layout, Sizes shape);

/// `formula` was resolved in a fillScope(); `buffers` stand for that scope's buffers.
SharedElements formulaFill(Layout layout, Sizes shape, Expression formula, std::vector<SharedElements> buffers,
                           Strings bufferNames);

/// Uniform from `low` up to but not including `high`. Each value depends only on the seed and its position, so any
/// piece can be made again, on any machine.
SharedElements randomFill(Layout layout, Sizes shape, const Number& low, const Number& high, std::uint64_t seed);

/// Bytes that replace those at an offset into a buffer; they lie within one element.
struct Patch {
    std::uint64_t offset = 0;
    Bytes bytes;

    bool operator==(const Patch&) const = default;
};

SharedElements patched(SharedElements base, std::vector<Patch> patches);

} // namespace kp
