#pragma once

#include "analyser/cursors.h"
#include "base/text.h"
#include "protocol/sketch.h"

#include <functional>
#include <map>
#include <span>

namespace kp {

inline Sketch sketch(Sketch::Op op, std::vector<Sketch> operands = {}, double value = 0) {
    return {op, value, std::move(operands)};
}

inline Sketch constant(double value) {
    return {Sketch::Op::Constant, value};
}

/// Stands for code that could not be read, which may do anything with a function's first `variables`.
Sketch anyUseOf(std::size_t variables);

/// The size of what a pointer or an array holds; 1 if it has none.
double elementSizeOf(CXType type);

/// A call of one of OpenCL's built-in functions.
Sketch lowerBuiltin(std::string_view name, const Cursors& arguments, std::vector<Sketch> values);

/// Turns one function, whose text has no macros, into a sketch.
class Lowering {
public:
    /// `arrays` counts the arrays of all functions, which numbers them.
    Lowering(std::string_view text, const Strings& functions, int& arrays)
        : m_text(text), m_functions(functions), m_arrays(arrays) {}

    FunctionSketch function(CXCursor definition);

private:
    Sketch lower(CXCursor cursor);
    Sketch lowerByKind(CXCursor cursor, const Cursors& children);
    std::vector<Sketch> lowerAll(const Cursors& cursors);
    Sketch declaration(CXCursor variable);
    Sketch forLoop(const Cursors& children);
    Sketch reference(CXCursor cursor);
    Sketch unary(CXCursor cursor, CXCursor operand);
    Sketch binary(std::string_view op, CXType type, Sketch left, Sketch right, CXType leftType);
    Sketch call(CXCursor cursor);
    /// Stores what `change` makes of the target's old value.
    Sketch assign(CXCursor target, const std::function<Sketch(Sketch)>& change);
    Sketch place(CXCursor cursor);

    /// Where a cell of an array or buffer is; nothing for a plain variable.
    std::optional<Sketch> addressOf(CXCursor cursor);
    /// The number of a variable, or of one member or lane of it.
    std::optional<double> variableOf(CXCursor cursor);
    double variable(CXCursor declaration, std::string_view part = {});
    std::string_view between(unsigned start, unsigned end) const;

    std::string_view m_text;
    const Strings& m_functions;
    int& m_arrays;
    std::map<std::pair<unsigned, std::string>, double> m_variables;
    std::map<unsigned, int> m_arrayNumbers;
    int m_depth = 0;
};

} // namespace kp
