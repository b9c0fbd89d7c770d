#pragma once

#include "base/text.h"
#include "protocol/signature.h"

namespace kp {

/// A channel order and channel type, by OpenCL's own numbers.
struct ImageFormat {
    std::uint32_t order = 0;
    std::uint32_t channelType = 0;

    /// From "RGBA UNORM_INT8".
    static ImageFormat parse(std::string_view text);
    std::string text() const;
    /// A pixel as it is stored.
    Type pixelType() const;
    /// Whether kernels read it with read_imagef, read_imagei or read_imageui.
    Pixels pixels() const;

    bool operator==(const ImageFormat&) const = default;
};

} // namespace kp
