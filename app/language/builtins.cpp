#include "language/builtins.h"

#include <functional>

namespace kp {
namespace {

constexpr std::string_view reference =
#include "builtins.inc"
    ;

/// "a{,2}" stands for "a" and "a2".
void forEachAlternative(const std::string& pattern, const std::function<void(const std::string&)>& visit) {
    const std::size_t open = pattern.find('{');
    const std::size_t close = pattern.find('}');
    if (open == std::string::npos)
        return visit(pattern);
    for (const std::string& choice : split(pattern.substr(open + 1, close - open - 1), ','))
        forEachAlternative(pattern.substr(0, open) + choice + pattern.substr(close + 1), visit);
}

std::vector<Builtin> readReference() {
    std::vector<Builtin> all;
    for (std::string_view rest = reference; !rest.empty();) {
        const std::string_view line = takeLine(rest);
        if (line.empty() || line.starts_with('#'))
            continue;
        const std::size_t bar = line.find(" | ");
        forEachAlternative(std::string(line.substr(0, bar)), [&](const std::string& signature) {
            const std::string head = signature.substr(0, signature.find('('));
            all.push_back({head.substr(head.rfind(' ') + 1), signature, std::string(line.substr(bar + 3))});
        });
    }
    std::ranges::sort(all, {}, &Builtin::name);
    return all;
}

} // namespace

const std::vector<Builtin>& builtins() {
    static const std::vector<Builtin> all = readReference();
    return all;
}

const Builtin* findBuiltin(std::string_view name) {
    const auto found = std::ranges::lower_bound(builtins(), name, std::less(), &Builtin::name);
    return found != builtins().end() && found->name == name ? &*found : nullptr;
}

} // namespace kp
