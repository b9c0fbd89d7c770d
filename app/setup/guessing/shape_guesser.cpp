#include "base/lists.h"
#include "setup/guessing/step_guesser.h"

namespace kp {
namespace {

std::string bracketed(const std::string& term) {
    return isIdentifier(term) || parseCount(term) ? term : "(" + term + ")";
}

/// The likeliest first.
std::vector<Strings> plainShapes(const Step& step, const Strings& sizes, const Strings& strides) {
    std::vector<Strings> shapes;
    const auto addPairs = [&](const Strings& widths) {
        for (const std::string& width : widths)
            for (const std::string& height : sizes)
                shapes.push_back({width, height});
    };
    if (step.global.terms.size() == 1 && strides.empty())
        shapes.push_back({unrounded(step.global.terms[0])});
    addPairs(strides);
    shapes.push_back(mapped(step.global.terms, unrounded));
    if (step.local.terms.size() == step.global.terms.size()) {
        Strings& groups = shapes.emplace_back();
        for (const std::string& local : step.local.terms)
            groups.push_back(
                fmt::format("ceil({} / {})", bracketed(unrounded(step.global.terms[groups.size()])), bracketed(local)));
    }
    for (const std::string& size : sizes)
        shapes.push_back({size});
    addPairs(sizes);
    for (std::size_t triple = 0, count = sizes.size(); count <= 4 && triple < count * count * count; ++triple)
        shapes.push_back({sizes[triple / count / count], sizes[triple / count % count], sizes[triple % count]});
    return shapes;
}

} // namespace

std::string unrounded(const std::string& term) {
    return term.starts_with("roundup(") && term.find(')') + 1 == term.size() ? term.substr(8, term.rfind(',') - 8)
                                                                             : term;
}

double TracedLaunch::valueOf(const std::string& term) const {
    try {
        return evaluate(term, scope).real();
    } catch (const Failure&) {
        return NAN;
    }
}

double TracedLaunch::productOf(const Strings& terms) const {
    double product = 1;
    for (const std::string& term : terms)
        product *= valueOf(term);
    return product;
}

Strings guessShape(const Signature& kernel, std::size_t index, const Step& step, const Strings& sizes,
                   const TracedLaunch& first, const TracedLaunch& second) {
    const Reach& reach = first.trace.reaches[index];
    const auto needOf = [&](const TracedLaunch& trial) {
        const double traced =
            std::ceil(trial.trace.reaches[index].bytes / static_cast<double>(kernel.parameters[index].type.size));
        const double items = trial.productOf(mapped(step.global.terms, unrounded));
        constexpr double absurd = 1 << 26; // An index this large is the kernel's bug, which the run should show.
        return traced > absurd && traced > 64 * items ? items
               : reach.unknown || reach.bytes == 0    ? std::fmax(traced, items)
                                                      : traced;
    };
    const double need = needOf(first);
    const double otherNeed = needOf(second);
    Strings best{fmt::format("{:.0f}", std::clamp(need, 1.0, 1e15))};
    if (need == otherNeed && need != first.productOf(step.global.terms))
        return best;

    double leastWaste = 2.7;
    const auto consider = [&](const Strings& shape, double penalty) {
        const double size = first.productOf(shape);
        const double otherSize = second.productOf(shape);
        const double waste = size / need + otherSize / otherNeed + penalty;
        if (size >= need && otherSize >= otherNeed && waste < leastWaste - 1e-9) {
            best = shape;
            leastWaste = waste;
        }
    };
    Strings strides;
    for (std::size_t other = 0; other < kernel.parameters.size(); ++other)
        if (const Strings terms = argumentFor(step, kernel, other).terms;
            reach.strides[other % reach.strides.size()] && terms.size() == 1 && contains(sizes, terms[0]))
            strides.push_back(terms[0]);
    for (const Strings& shape : plainShapes(step, sizes, strides)) {
        consider(shape, 0);
        const double size = first.productOf(shape);
        if (!(size < need))
            continue;
        Strings scaled = shape;
        scaled[0] = fmt::format("{:.0f} * {}", std::ceil(need / size), bracketed(shape[0]));
        consider(scaled, 0.2);
        const double margin = std::ceil(std::pow(need, 1.0 / static_cast<double>(shape.size())) -
                                        std::pow(size, 1.0 / static_cast<double>(shape.size())) - 1e-9);
        consider(
            mapped(shape, [&](const std::string& term) { return fmt::format("{} + {:.0f}", bracketed(term), margin); }),
            0.1);
    }
    return best;
}

std::optional<std::string> usualValueOf(const std::string& name, Scalar scalar) {
    const std::string word = replaced(lowerCase(name), "_", "");
    const auto has = [&](std::initializer_list<std::string_view> parts) {
        return std::ranges::any_of(parts, [&](std::string_view part) { return containsText(word, part); });
    };
    if (isFloating(scalar))
        return word == "dt" || has({"eps", "soft", "delta", "rate"}) ? "0.01" : has({"thresh", "beta"}) ? "0.5" : "2";
    if (has({"offset", "start", "first", "begin", "pad"}))
        return "0";
    if (word == "r" || has({"radius", "half", "halo"}))
        return "2";
    if (has({"filter", "mask", "kernel", "ksize", "window", "taps"}))
        return "3";
    if (has({"channel"}))
        return "4";
    if (has({"iter", "steps", "repeat"}))
        return "16";
    return std::nullopt;
}

} // namespace kp
