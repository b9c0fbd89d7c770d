#include "setup/local_size.h"

#include "base/lists.h"
#include "setup/project.h"

namespace kp {

void setLocalSize(Setup& setup, Launch& launch, Extent sides) {
    const Strings typed = sides.terms;
    const Strings& names = launch.local.terms;
    const auto isAgreed = [&](std::size_t axis) {
        for (std::size_t other = 0; other < names.size(); ++other)
            if (names[other] == names[axis] && typed[other] != typed[axis])
                return false;
        return true;
    };
    for (std::size_t axis = 0; axis < typed.size() && names.size() == typed.size(); ++axis) {
        const Setting* constant = findNamed(setup.constants, names[axis]);
        // One that is also the global size is the size of the problem.
        if (constant && parseCount(constant->value.text) && parseCount(typed[axis]) && isAgreed(axis) &&
            !contains(launch.global.terms, names[axis])) {
            put(setup.constants, names[axis], typed[axis]);
            sides.terms[axis] = names[axis];
        }
    }
    launch.local = std::move(sides);
}

} // namespace kp
