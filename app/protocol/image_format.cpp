#include "protocol/image_format.h"

#include "base/failure.h"
#include "base/lists.h"

#include <array>

namespace kp {
namespace {

struct Order {
    std::string_view name;
    std::uint32_t code;
    std::size_t channels;
};

struct ChannelType {
    std::string_view name;
    std::uint32_t code;
    Scalar scalar;
    Pixels pixels;
};

constexpr std::array<Order, 9> orders{{{"R", 0x10B0, 1},
                                       {"A", 0x10B1, 1},
                                       {"RG", 0x10B2, 2},
                                       {"RA", 0x10B3, 2},
                                       {"RGBA", 0x10B5, 4},
                                       {"BGRA", 0x10B6, 4},
                                       {"ARGB", 0x10B7, 4},
                                       {"INTENSITY", 0x10B8, 1},
                                       {"LUMINANCE", 0x10B9, 1}}};

constexpr std::array<ChannelType, 12> channelTypes{{{"SNORM_INT8", 0x10D0, Scalar::Char, Pixels::Float},
                                                    {"SNORM_INT16", 0x10D1, Scalar::Short, Pixels::Float},
                                                    {"UNORM_INT8", 0x10D2, Scalar::UChar, Pixels::Float},
                                                    {"UNORM_INT16", 0x10D3, Scalar::UShort, Pixels::Float},
                                                    {"SIGNED_INT8", 0x10D7, Scalar::Char, Pixels::Int},
                                                    {"SIGNED_INT16", 0x10D8, Scalar::Short, Pixels::Int},
                                                    {"SIGNED_INT32", 0x10D9, Scalar::Int, Pixels::Int},
                                                    {"UNSIGNED_INT8", 0x10DA, Scalar::UChar, Pixels::UInt},
                                                    {"UNSIGNED_INT16", 0x10DB, Scalar::UShort, Pixels::UInt},
                                                    {"UNSIGNED_INT32", 0x10DC, Scalar::UInt, Pixels::UInt},
                                                    {"HALF_FLOAT", 0x10DD, Scalar::Half, Pixels::Float},
                                                    {"FLOAT", 0x10DE, Scalar::Float, Pixels::Float}}};

template <class Table>
std::uint32_t codeOf(const Table& table, std::string_view word, std::string_view kind) {
    const auto* entry = findNamed(table, word.substr(word.starts_with("CL_") ? 3 : 0));
    if (!entry)
        refuse("{} is not a {}. Choose from {}.", inQuotes(word), kind, join(namesOf(table), ", "));
    return entry->code;
}

template <class Table>
const auto& entryOf(const Table& table, std::uint32_t code) {
    return table.at(std::ranges::find(table, code, &Table::value_type::code) - table.begin());
}

} // namespace

ImageFormat ImageFormat::parse(std::string_view text) {
    const Strings words = splitWords(upperCase(text));
    if (words.size() != 2)
        refuse("{} is not a channel order and a channel type, such as 'RGBA UNORM_INT8'.", inQuotes(text));
    return {codeOf(orders, words[0], "channel order"), codeOf(channelTypes, words[1], "channel type")};
}

std::string ImageFormat::text() const {
    return fmt::format("{} {}", entryOf(orders, order).name, entryOf(channelTypes, channelType).name);
}

Type ImageFormat::pixelType() const {
    return vectorType(entryOf(channelTypes, channelType).scalar, entryOf(orders, order).channels);
}

Pixels ImageFormat::pixels() const {
    return entryOf(channelTypes, channelType).pixels;
}

} // namespace kp
