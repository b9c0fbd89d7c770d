#pragma once

#include "data/pictures/picture_view.h"

namespace kp {

enum class Role { Start, Present, Wanted };

/// One buffer in one role.
struct Series {
    std::size_t buffer = 0;
    Role role = Role::Start;

    bool operator==(const Series&) const = default;
};

/// The items follow in the reply's bulk. There is no reply if the series has no values yet.
struct Depict {
    using Reply = std::optional<Depiction>;

    Series series;
    std::optional<Series> minus;
    PictureView view;

    bool operator==(const Depict&) const = default;
};

struct Pointed {
    std::uint64_t element = 0;
    Strings values; ///< One for each of the view's fields.
};

/// What lies at a pixel of a depiction.
struct PointAt {
    using Reply = std::optional<Pointed>;

    Depict picture;
    std::uint32_t x = 0;
    std::uint32_t y = 0;
};

} // namespace kp
