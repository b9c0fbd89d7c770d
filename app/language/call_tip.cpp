#include "language/call_tip.h"

#include "base/lists.h"
#include "language/builtins.h"
#include "language/source_scanning.h"

namespace kp {
namespace {

struct Bracket {
    std::size_t offset = 0;
    std::size_t commas = 0;
};

std::vector<Bracket> openBrackets(std::string_view text) {
    std::vector<Bracket> open;
    for (std::size_t at = 0; at < text.size(); at = nextInCode(text, at)) {
        const char c = text[at];
        if (c == '(' || c == '[')
            open.push_back({at});
        else if (c == ';' || c == '{' || c == '}')
            open.clear();
        else if ((c == ')' || c == ']') && !open.empty())
            open.pop_back();
        else if (c == ',' && !open.empty())
            ++open.back().commas;
    }
    return open;
}

void markParameter(CallTip& tip, std::size_t commas) {
    const std::string& signature = tip.signature;
    std::size_t start = signature.find('(') + 1;
    for (; commas > 0 && signature.find(", ", start) != std::string::npos; --commas)
        start = signature.find(", ", start) + 2;
    if (commas > 0 && !signature.ends_with("...)"))
        return;
    tip.parameterStart = start;
    tip.parameterEnd = std::min(signature.find(',', start), signature.size() - 1);
}

} // namespace

std::optional<CallTip> callTipAt(std::string_view before, const std::vector<FunctionInfo>& functions) {
    for (std::vector<Bracket> open = openBrackets(before); !open.empty(); open.pop_back()) {
        const std::string_view head = trimmed(before.substr(0, open.back().offset));
        const std::string_view name = head.substr(wordStartAt(head, head.size()));
        const FunctionInfo* own = findNamed(functions, name);
        const Builtin* builtin = findBuiltin(name);
        if (before[open.back().offset] != '(' || (!own && !builtin))
            continue;
        CallTip tip = own ? CallTip{own->signature} : CallTip{builtin->signature, builtin->description};
        tip.nameOffset = name.data() - before.data();
        markParameter(tip, open.back().commas);
        return tip;
    }
    return std::nullopt;
}

} // namespace kp
