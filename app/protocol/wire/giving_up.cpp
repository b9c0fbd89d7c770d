#include "protocol/wire/giving_up.h"

#include <fmt/core.h>

#include <cstdlib>

namespace kp {

void giveUp(GivingUp reason, std::string_view lastWords) {
    fmt::print(stderr, "\n{}{}\n", lastWordsMark, lastWords);
    std::_Exit(static_cast<int>(reason));
}

} // namespace kp
