#pragma once

#include <cstdint>
#include <string>

namespace kp {

struct GeneratedCode {
    enum class Form { Unreadable, Ptx, Disassembly };

    Form form = Form::Unreadable;
    std::string text;                ///< If unreadable, a sentence that says why.
    std::uint64_t privateMemory = 0; ///< In bytes for one work-item, as the driver tells it.
    std::uint64_t localMemory = 0;   ///< In bytes, without local arguments.
    std::uint64_t largestGroup = 0;
    std::uint64_t preferredMultiple = 0; ///< Of the group size.
};

struct ReadGeneratedCode {
    using Reply = GeneratedCode;

    std::string program; ///< The key of a build.
    std::string kernel;
};

} // namespace kp
