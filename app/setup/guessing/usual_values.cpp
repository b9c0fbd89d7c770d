#include "setup/guessing/usual_values.h"

#include "base/lists.h"
#include "base/text.h"

namespace kp {
namespace {

using Words = std::initializer_list<std::string_view>;

class ScalarName {
public:
    explicit ScalarName(const std::string& name) : m_letters(replaced(lowerCase(name), "_", "")) {
        std::string spaced;
        for (const char letter : name) {
            const bool startsWord = letter >= 'A' && letter <= 'Z' && !spaced.empty() && spaced.back() >= 'a';
            spaced += startsWord ? " " : "";
            spaced += letter == '_' || isDigit(letter) ? ' ' : letter;
        }
        m_words = splitWords(lowerCase(spaced));
    }

    bool is(Words names) const { return contains(names, m_letters); }
    bool hasPart(Words parts) const {
        return std::ranges::any_of(parts, [&](std::string_view part) { return containsText(m_letters, part); });
    }
    /// For parts so short that other words hold them by chance.
    bool hasWord(Words words) const {
        return std::ranges::any_of(words, [&](std::string_view word) { return contains(m_words, word); });
    }

private:
    std::string m_letters;
    Strings m_words;
};

std::optional<std::string> usualFloatOf(const ScalarName& name) {
    if (name.is({"dt"}) || name.hasPart({"eps", "soft", "delta", "rate"}))
        return "0.01";
    if (name.is({"dx", "dy", "dz"}) || name.hasWord({"min", "mini", "minimum", "lo", "low", "lower", "black"}))
        return "0.1";
    if (name.hasWord({"max", "maxi", "maximum", "hi", "high", "upper", "white"}))
        return "0.9";
    if (name.hasPart({"thresh", "beta", "opacity", "progress", "fraction", "blend", "prob"}) || name.hasWord({"mix"}))
        return "0.5";
    return std::nullopt;
}

} // namespace

std::optional<std::string> usualValueOf(const std::string& text, Scalar scalar) {
    const ScalarName name(text);
    if (isFloating(scalar))
        return usualFloatOf(name);
    if (name.hasPart({"offset", "start", "first", "begin", "pad"}) || name.hasWord({"do", "use", "has", "check"}))
        return "0";
    if (name.is({"r"}) || name.hasWord({"rad"}) || name.hasPart({"radius", "half", "halo", "border", "margin"}))
        return "2";
    if (name.hasPart({"filter", "mask", "kernel", "ksize", "window", "taps"}))
        return "3";
    if (name.hasPart({"channel"}))
        return "4";
    if (name.hasPart({"iter", "steps", "repeat"}))
        return "16";
    return std::nullopt;
}

bool isNamedAsSize(const std::string& text, bool isInIndex) {
    const ScalarName name(text);
    return name.is({"n"}) || (isInIndex && name.is({"w", "h", "nx", "ny", "nz"})) ||
           (isInIndex && name.hasWord({"dim", "dims", "dimensions", "shape"})) ||
           name.hasPart({"size", "count", "len", "num", "width", "height", "depth", "rows", "cols"});
}

bool isNamedAsBinCount(const std::string& name) {
    return ScalarName(name).hasPart({"bins", "buckets"});
}

bool isNamedAsGroupSize(const std::string& name) {
    return ScalarName(name).hasPart({"blocksize", "blockdim", "localsize", "groupsize", "wgsize", "tilesize"});
}

} // namespace kp
