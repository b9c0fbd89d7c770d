#include "protocol/wire/cbor_shape.h"

#include "base/failure.h"

namespace kp {
namespace {

/// The longest expression needs 2,000.
constexpr std::size_t maxDepth = 2500;

enum Major { Negative = 1, Text = 3, List = 4, FloatOrBoolean = 7 };

std::string_view take(std::string_view& bytes, std::uint64_t count) {
    if (count > bytes.size())
        refuse("It ends too soon.");
    const std::string_view taken = bytes.substr(0, count);
    bytes.remove_prefix(count);
    return taken;
}

} // namespace

void requirePlainCbor(std::string_view bytes) {
    std::vector<std::uint64_t> itemsLeft{1}; // For each list that is open.
    while (!itemsLeft.empty()) {
        if (itemsLeft.back()-- == 0) {
            itemsLeft.pop_back();
            continue;
        }
        const auto head = static_cast<unsigned char>(take(bytes, 1)[0]);
        const int major = head >> 5;
        const unsigned minor = head & 31U;
        if (minor > 27 || (major > Negative && major != Text && major != List && major != FloatOrBoolean))
            refuse("It holds an unknown kind of item.");
        std::uint64_t argument = minor < 24 ? minor : 0;
        for (const char byte : take(bytes, minor < 24 ? 0 : 1U << (minor - 24)))
            argument = argument << 8 | static_cast<unsigned char>(byte);
        if (major == Text)
            take(bytes, argument);
        else if (major == List)
            itemsLeft.push_back(argument);
        if (itemsLeft.size() > maxDepth)
            refuse("It is nested too deeply.");
    }
}

} // namespace kp
