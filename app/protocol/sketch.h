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
        Array,    ///< The address of local or private array `value`, whose size in bytes is the operand.
        Offset,   ///< Pointer plus index times `value` bytes.
        Load,     ///< `value` bytes at a pointer.
        Store,    ///< `value` bytes at a pointer; the second operand is the data.
        Call,     ///< Function `value`.
        UseImage, ///< The image, then what else the call takes.
        ImageSide,
        GlobalId,
        LocalId,
        GroupId,
        GlobalSize,
        LocalSize,
        GroupCount,
        Barrier,
        Truncate,
        Not,
        Add,
        Subtract,
        Multiply,
        Divide,
        Remainder,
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
        If,       ///< Condition, then, else; gives the branch's value.
        Loop,     ///< Condition, body, step.
        Break,
        Continue,
        Return,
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
