#include "data/expressions/expression.h"
#include "fuzzer.h"

#include <array>

namespace kp {

Strings seedInputs() {
    return {"roundup(n, 64) / 3 % 7 + i", "i >= 1 && !(n != 2) || 0 ? -0x1.8p3 : 1e-5f",
            "min(max(abs(-i), floor(2.5)), ceil(sqrt(n))) << 2 >> 1",
            "pow(18446744073709551615, -2) * exp(log(log2(sin(i) + cos(.5)))) - 9223372036854775808"};
}

void feed(std::string_view bytes) {
    const std::array variables{Number::whole(3)};
    const Number late = evaluate(compile(bytes, {{{"n", Number::whole(100)}}, {"i"}}), {variables});
    std::array<std::byte, 8> stored{};
    demand(!late.text().empty());
    for (const Scalar scalar : {Scalar::Double, Scalar::Float, Scalar::Long, Scalar::Half, Scalar::UChar})
        late.store(scalar, stored.data());
}

} // namespace kp
