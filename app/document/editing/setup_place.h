#pragma once

#include "setup/setup.h"

namespace kp {

/// Where in the window a part of a setup is edited.
struct SetupPlace {
    struct Cell {
        std::string buffer;
        std::uint64_t index = 0;
        bool countsScalars = false; ///< As listed values do; otherwise `index` counts elements.
    };
    struct Launch {
        std::optional<StepId> step;
    };
    struct Build {};
    struct Controls {};
    struct Sweep {};

    std::variant<Launch, Cell, Build, Controls, Sweep> part;
};

/// The first place in which two setups differ.
SetupPlace placeOfChange(const Setup& before, const Setup& after);

} // namespace kp
