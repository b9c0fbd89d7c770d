#include "setup/tracing/kernel_inputs.h"

#include "base/text.h"

namespace kp {

std::vector<KernelInput> inputsOf(const Signature& kernel, const Inputs& settingsBuffers) {
    std::vector<KernelInput> inputs;
    for (const Parameter& parameter : kernel.parameters) {
        const bool isNumber = parameter.space == Space::Private && parameter.type.kind == Type::Kind::Scalar &&
                              parameter.type.enumerators.empty();
        inputs.push_back({parameter.name, inputs.size(), {}, parameter.type.scalar, isNumber});
    }
    for (std::size_t index = 0; index < kernel.parameters.size(); ++index) {
        const Parameter& parameter = kernel.parameters[index];
        const bool isCompound = parameter.space == Space::Private && parameter.type.kind != Type::Kind::Scalar;
        if (!parameter.problem.empty() || (!isCompound && !has(settingsBuffers, index)))
            continue;
        const Layout layout(parameter.type);
        for (std::size_t position = 0; position < layout.fields().size() && inputs.size() < Inputs().size();
             ++position) {
            const Field& field = layout.fields()[position];
            const std::string path = replaced(replaced(replaced(field.name, "]", ""), "[", "_"), ".", "_");
            inputs.push_back({parameter.name + "_" + path, index, position, field.scalar, field.enumerators.empty()});
        }
    }
    return inputs;
}

} // namespace kp
