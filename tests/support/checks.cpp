#include "support/checks.h"

namespace kp {

std::string refusalOf(const std::function<void()>& work) {
    try {
        work();
    } catch (const Failure& failure) {
        return failure.message.text;
    }
    return "no failure";
}

} // namespace kp
