#pragma once

#include "base/text.h"
#include "instrumenter/types.h"

namespace kp {

/// What an expression has come to, once the statements that it needs have been written.
struct Operand {
    std::string text;   ///< It has no effect, touches no memory and cannot trap.
    std::string origin; ///< A pointer's or an image's object; a sampler's bits.

    std::string unset;   ///< A mask of the lanes that have no value; empty if all surely have.
    std::string subject; ///< The variable that they came from.

    /// For floating-point arithmetic that is yet to be tested for a NaN: a test of each operand. It stays one
    /// expression until then, so that the compiler fuses the same operations as in the user's kernel.
    Strings leaves;

    /// For a struct that was copied out of a private variable: that object, and the struct's address.
    std::string copiedFrom;
    std::string copiedAt;
};

/// Some memory that is about to be read or written.
struct MemoryUse {
    std::string origin;
    PointerReach reach = PointerReach::Private;
    std::string address;
    std::uint64_t unit = 1;
    std::vector<unsigned> lanes{0}; ///< Of `unit` bytes each, from `address` on.

    bool isInside = false; ///< The source alone shows that it lies within its object.
    std::string pointer;   ///< That it is reached through, if any.
    std::uint64_t alignment = 1;
    /// Indices into arrays within the object, with the arrays' lengths.
    std::vector<std::pair<std::string, std::uint64_t>> rows;
};

/// Something that can be assigned to.
struct Lvalue {
    std::string text; ///< Without the swizzle.
    QualType whole;   ///< The type of `text`.
    std::string swizzle;
    std::vector<unsigned> lanes; ///< Empty without a swizzle.
    std::string subject;
    std::string unset; ///< Of a literal.

    const VarDecl* variable = nullptr; ///< Set if it lives in a register, where nothing else can reach it.
    MemoryUse memory;                  ///< Otherwise. The address, the unit and the lanes are yet to be filled in.
    bool isWholeVariable = false;
    bool isHarmless = false; ///< Within its object, it can be neither shared nor unset.
};

/// The lanes of a swizzle, given those of its vector.
std::string swizzledMask(const std::string& mask, const std::vector<unsigned>& lanes);
std::string eitherMask(const std::string& first, const std::string& second);
constexpr unsigned maskOfAll(std::size_t lanes) {
    return (1U << lanes) - 1;
}
/// Whether a comparison of that type holds in any lane.
std::string inAnyLane(const std::string& condition, QualType type);

} // namespace kp
