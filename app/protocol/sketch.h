#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace kp {

/// A function's body cut down to what decides its addresses. Inference runs it for a few work-items to learn how far
/// each buffer is indexed.
struct Sketch {
    enum class Op {
        Unknown,  ///< Some value that depends on the operands.
        Constant, ///< `value`.
        Get,      ///< Variable number `value`; parameters come first.
        Set,      ///< Sets variable `value` to the operand.
        Address,  ///< Of variable `value`.
        Compose,  ///< A vector or struct of the operands.
        Part,     ///< A lane, member or item: the whole, and its number.
        WithPart, ///< The whole with one part replaced: the whole, the part's number, its new value.
        /// The address of private or constant array `value`. The operands are its size in bytes, then its items if they
        /// are fixed.
        Array,
        LocalArray, ///< As Array, in local memory.
        Offset,     ///< Pointer plus index times `value` bytes.
        Load,       ///< `value` bytes at a pointer.
        Store,      ///< `value` bytes at a pointer; the second operand is the data.
        Count,      ///< An atomic that builds on zero, such as an addition, of `value` bytes at a pointer.
        Exchange,   ///< Any other atomic.
        Call,       ///< Function `value`.
        UseImage,   ///< The image, the coordinates, the sampler, and for a write the data.
        ImageSide,  ///< Along axis `value`.
        GlobalId,
        LocalId,
        GroupId,
        GlobalSize,
        LocalSize,
        GroupCount,
        GlobalOffset,
        Barrier,
        Truncate,
        Floor,
        Log2,
        Not,
        // Of two operands. `value` is their number of bits if they are unsigned.
        Add,
        Subtract,
        Multiply,
        Divide,
        Remainder,
        Power,
        ShiftLeft,
        ShiftRight,
        BitAnd,
        BitOr,
        BitXor,
        Less,
        LessEqual,
        Equal,
        Min,
        Max,
        Sequence, ///< Gives the last operand.
        If,       ///< Condition, then, else; gives the branch's value. `value` is a Guard.
        Loop,     ///< Condition, body, step.
        Break,
        Continue,
        Return,
    };

    /// What the condition of an If does for the work.
    enum class Guard {
        Neither,
        Admits,   ///< if (i < n) { work }
        Excludes, ///< if (i >= n) return;
        Inherits, ///< The If stands for && or ||.
    };

    Op op = Op::Unknown;
    double value = 0;
    std::vector<Sketch> operands;
};

struct FunctionSketch {
    std::string name;
    std::size_t variables = 0;
    Sketch body;
};

} // namespace kp
