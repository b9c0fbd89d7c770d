#include "setup/trial.h"

#include "base/lists.h"
#include "setup/local_size.h"
#include "setup/project.h"

namespace kp {

std::string Trial::label() const {
    return join(mapped(values, [](const Setting& setting) { return setting.name + " = " + setting.value.text; }), ", ");
}

void Trial::applyTo(Setup& setup) const {
    if (localSizeOf) {
        setLocalSize(setup, launchAt(setup, *localSizeOf),
                     {mapped(values, [](const Setting& side) { return side.value.text; })});
        return;
    }
    for (const Setting& setting : values)
        if (!setValue(setup, setting.name, setting.value.text))
            put(setup.defines, setting.name, setting.value.text);
}

void requireSetting(const Setup& setup, const std::string& name) {
    Strings known = namesOf(setup.constants);
    append(known, namesOf(setup.defines));
    if (!contains(known, name))
        refuse("The setup has no constant or define {}.{}", inQuotes(name), suggestion(name, known));
}

} // namespace kp
