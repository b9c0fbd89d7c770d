#pragma once

#include "analyser/cursors.h"
#include "base/text.h"
#include "protocol/sketch.h"

#include <functional>
#include <map>
#include <optional>

namespace kp {

inline Sketch sketch(Sketch::Op op, std::vector<Sketch> operands = {}, double value = 0) {
    return {op, value, std::move(operands)};
}

/// Unlike a list in braces, this does not copy the operands' trees.
template <class... Operands>
Sketch applied(Sketch::Op op, Operands... operands) {
    Sketch node{op};
    (node.operands.push_back(std::move(operands)), ...);
    return node;
}

inline Sketch constant(double value) {
    return {Sketch::Op::Constant, value};
}

/// Stands for code that could not be read, which may do anything with a function's first `variables`.
Sketch anyUseOf(std::size_t variables);

/// The value of a constant expression, if it is a number.
Sketch evaluated(CXCursor cursor);
/// A vector's lane type; any other type itself.
CXType scalarTypeOf(CXType type);
bool isIntegral(CXType type);
/// 0 for a type that is not unsigned, or that C promotes to int.
double unsignedBitsOf(CXType type);
bool isPointerLike(CXType type);
double sizeOfValue(CXCursor cursor);
/// The size of what a pointer or an array holds; 1 if it has none.
double elementSizeOf(CXType type);
Sketch converted(Sketch value, CXType from, CXType to);

/// A member, or lanes such as `v.x`.
bool isPart(CXCursor cursor);
/// Without brackets and implicit conversions.
CXCursor withoutWrappers(CXCursor cursor);

/// Turns one function, whose text has no macros, into a sketch.
class Lowering {
public:
    /// `arrays` counts the arrays of all functions, which numbers them.
    Lowering(std::string_view text, const Strings& functions, int& arrays)
        : m_text(text), m_functions(functions), m_arrays(arrays) {}

    FunctionSketch function(CXCursor definition);

private:
    /// Makes a new value of an old one.
    using Change = std::function<Sketch(Sketch)>;

    // lowering.cpp
    Sketch lower(CXCursor cursor);
    Sketch lowerByKind(CXCursor cursor, const Cursors& children);
    std::vector<Sketch> lowerAll(const Cursors& cursors);
    Sketch declaration(CXCursor variable);
    Sketch forLoop(const Cursors& children);
    Sketch switchStatement(const Cursors& children);
    double variable(CXCursor declaration);
    /// What `use` makes of a value that is worked out only once, however often it is used.
    Sketch withSaved(Sketch value, const Change& use);
    std::string_view between(unsigned start, unsigned end) const;

    // operator_lowering.cpp
    Sketch unary(CXCursor cursor, CXCursor operand);
    Sketch binary(CXCursor cursor, CXCursor left, CXCursor right);

    // place_lowering.cpp
    Sketch reference(CXCursor cursor);
    Sketch array(CXCursor declaration);
    Sketch initialiserList(CXCursor list, const Cursors& items);
    Sketch read(CXCursor place);
    Sketch assign(CXCursor place, const Change& change);
    /// Unknown for what has no address.
    Sketch addressOf(CXCursor place);
    /// The vector, struct or member array that `place` is part of, if it is; a pointer if `place` has an arrow.
    std::optional<CXCursor> wholeOf(CXCursor place) const;
    /// The numbers of the parts of its whole that `place` names.
    std::vector<Sketch> partsOf(CXCursor place);
    Sketch assignAt(Sketch address, double size, const Change& change);

    // builtin_lowering.cpp
    Sketch call(CXCursor cursor);

    std::string_view m_text;
    const Strings& m_functions;
    int& m_arrays;
    std::map<unsigned, double> m_variables;
    std::size_t m_variableCount = 0;
    std::map<unsigned, int> m_arrayNumbers;
    int m_depth = 0;
};

} // namespace kp
