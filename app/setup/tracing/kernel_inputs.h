#pragma once

#include "protocol/signature.h"

#include <bitset>

namespace kp {

/// Something that a kernel is given: a parameter, or one field of a vector or struct. The parameters come first, at
/// their own positions.
struct KernelInput {
    std::string name; ///< "size_x" for the field size.x.
    std::size_t parameter = 0;
    std::optional<std::size_t> field;
    Scalar scalar = Scalar::Int;
    bool isNumber = false; ///< Not a pointer, a whole vector or struct, or an enumerator.

    bool isWhole() const { return isNumber && !isFloating(scalar); }
};

/// A set of inputs, by position.
using Inputs = std::bitset<128>;

/// The fields of structs in buffers are included for `settingsBuffers`, which are given by position.
std::vector<KernelInput> inputsOf(const Signature& kernel, const Inputs& settingsBuffers = {});

/// Empty for a position beyond what a set holds.
inline Inputs onlyInput(std::size_t position) {
    return position < Inputs().size() ? Inputs().set(position) : Inputs();
}

inline bool has(const Inputs& inputs, std::size_t position) {
    return position < inputs.size() && inputs[position];
}

} // namespace kp
