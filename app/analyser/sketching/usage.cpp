#include "analyser/sketching/sketcher.h"

#include "base/lists.h"

#include <set>

namespace kp {
namespace {

using Op = Sketch::Op;
/// The kernel's parameters that a value may point into.
using Origins = std::set<std::size_t>;

/// Follows pointers from the kernel's parameters through variables and calls, on every path at once. One that goes
/// where it cannot be followed escapes, and counts as read and written.
class UsageFinder {
public:
    UsageFinder(Signature& kernel, const std::vector<FunctionSketch>& functions)
        : m_kernel(kernel), m_functions(functions) {}

    Origins call(const FunctionSketch& function, std::vector<Origins> arguments, int depth) {
        Frame frame{std::move(arguments), {}, depth};
        frame.variables.resize(std::max(function.variables, frame.variables.size()));
        if (depth > 8 || ++m_calls > 2000) {
            for (const Origins& variable : frame.variables)
                escape(variable);
            return {};
        }
        // Again while variables gain origins: in a loop, a pointer may be used before it is set.
        for (std::vector<Origins> before; before != frame.variables;) {
            before = frame.variables;
            visit(function.body, frame);
        }
        return frame.result;
    }

private:
    struct Frame {
        std::vector<Origins> variables;
        Origins result;
        int depth;
    };

    void escape(const Origins& origins) {
        mark(origins, &Parameter::isRead);
        mark(origins, &Parameter::isWritten);
    }

    void mark(const Origins& origins, bool Parameter::*use) {
        for (const std::size_t origin : origins)
            if (Parameter& parameter = m_kernel.parameters[origin];
                parameter.space == Space::Global || use == &Parameter::isRead)
                parameter.*use = true;
    }

    /// A sketch does not say which overload is meant.
    Origins callEvery(const std::string& name, const std::vector<Origins>& arguments, int depth) {
        Origins result;
        for (const FunctionSketch& function : m_functions)
            if (function.name == name)
                result.merge(call(function, arguments, depth));
        return result;
    }

    Origins visit(const Sketch& node, Frame& frame) {
        if (node.op == Op::WithPart) { // To change one part of an element is not to read it.
            visit(node.operands[1], frame);
            return visit(node.operands[2], frame);
        }
        const auto operands = mapped(node.operands, [&](const Sketch& operand) { return visit(operand, frame); });
        const auto number = static_cast<std::size_t>(node.op == Op::Constant ? 0 : std::abs(node.value));
        Origins all;
        for (const Origins& operand : operands)
            all.insert(operand.begin(), operand.end());
        switch (node.op) {
        case Op::Get: return frame.variables[number];
        case Op::Set: frame.variables[number].insert(all.begin(), all.end()); return all;
        case Op::Address: escape(frame.variables[number]); return {};
        case Op::Count:
        case Op::Exchange: escape(all); return {};
        case Op::Return: frame.result.merge(all); return {};
        case Op::Call: return callEvery(m_functions[number].name, operands, frame.depth + 1);
        case Op::Load: mark(operands[0], &Parameter::isRead); return {};
        case Op::Store:
            mark(operands[0], &Parameter::isWritten);
            escape(operands[1]);
            return {};
        case Op::Unknown:  // Such as an initialiser list.
        case Op::Truncate: // A cast to an integer.
            escape(all);
            return {};
        case Op::If:
            all = operands[1];
            all.insert(operands[2].begin(), operands[2].end());
            return all;
        case Op::Not:
        case Op::Less:
        case Op::LessEqual:
        case Op::Equal: return {};
        case Op::Sequence: return operands.empty() ? Origins() : operands.back();
        default: return all;
        }
    }

    Signature& m_kernel;
    const std::vector<FunctionSketch>& m_functions;
    int m_calls = 0;
};

} // namespace

void markUsage(Signature& kernel, const std::vector<FunctionSketch>& functions) {
    const FunctionSketch* sketch = findNamed(functions, kernel.name);
    if (!sketch)
        return;
    std::vector<Origins> arguments(kernel.parameters.size());
    for (std::size_t index = 0; index < arguments.size(); ++index) {
        Parameter& parameter = kernel.parameters[index];
        if (!parameter.takesBuffer() || parameter.space == Space::Image)
            continue;
        arguments[index] = {index};
        parameter.isRead = parameter.isWritten = false;
    }
    UsageFinder(kernel, functions).call(*sketch, arguments, 0);
}

} // namespace kp
