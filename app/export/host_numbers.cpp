#include "export/host_numbers.h"

#include "data/number_text.h"

#include <fmt/core.h>

#include <array>

namespace kp {

std::string hostScalar(HostLanguage language, Scalar scalar) {
    const char* family = isFloating(scalar) ? "float" : isSigned(scalar) ? "int" : "uint";
    if (language == HostLanguage::Python)
        return fmt::format("np.{}{}", family, 8 * sizeOf(scalar));
    if (isFloating(scalar))
        return scalar == Scalar::Half ? "cl_half" : std::string(nameOf(scalar));
    return fmt::format("{}{}_t", family, 8 * sizeOf(scalar));
}

std::string printFormat(HostLanguage language, Scalar scalar) {
    if (isFloating(scalar))
        return scalar == Scalar::Half ? "%.5g" : scalar == Scalar::Float ? "%.9g" : "%.17g";
    if (language == HostLanguage::Python || scalar <= Scalar::Int)
        return "%d";
    return scalar == Scalar::UInt ? "%u" : scalar == Scalar::Long ? "%\" PRId64 \"" : "%\" PRIu64 \"";
}

std::string hostLiteral(HostLanguage language, Scalar scalar, const std::byte* value) {
    std::string text = decimalText(scalar, value);
    const bool isPython = language == HostLanguage::Python;
    if (!isFloating(scalar)) {
        const Wide whole = *Number::load(scalar, value).asWhole();
        return isPython ? text : whole == INT64_MIN ? "INT64_MIN" : whole > INT64_MAX ? text + "u" : text;
    }
    if (text == "nan")
        text = isPython ? "np.nan" : "NAN";
    else if (text.ends_with("inf"))
        text = replaced(text, "inf", isPython ? "np.inf" : "INFINITY");
    else
        text += std::string(text.find_first_of(".e") == std::string::npos ? ".0" : "") +
                (scalar == Scalar::Float && !isPython ? "f" : "");
    return scalar == Scalar::Half && !isPython ? "to_half(" + text + ")" : text;
}

std::string hostLiteral(HostLanguage language, Scalar scalar, const Number& value) {
    std::array<std::byte, 8> bytes{};
    value.store(scalar, bytes.data());
    return hostLiteral(language, scalar, bytes.data());
}

} // namespace kp
