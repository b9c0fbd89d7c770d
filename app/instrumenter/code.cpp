#include "instrumenter/code.h"

#include <utility>

namespace kp {

void Code::setGuard(Guard guard) {
    if (isInLockstep() && std::exchange(m_state.guard, guard) != guard)
        m_state.text += guard == Guard::Open ? "if (kp_on) {\n" : "}\n";
}

std::string Code::capture(Mode mode, const std::function<void()>& write) {
    State outer = std::exchange(m_state, {.guard = mode == Mode::Lockstep ? Guard::Closed : Guard::None});
    write();
    setGuard(Guard::Closed);
    const State inner = std::exchange(m_state, std::move(outer));
    return inner.declarations + inner.text;
}

} // namespace kp
