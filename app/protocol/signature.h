#pragma once

#include "data/type.h"

namespace kp {

enum class Space { Global, Constant, Local, Private, Image, Sampler };

std::string_view nameOf(Space space);

/// The family of read_image and write_image calls that an image meets.
enum class Pixels { Float, Int, UInt };

struct Parameter {
    std::string name;
    Space space = Space::Private;
    Type type; ///< Of one element, with typedefs resolved; only its name for images and samplers.
    bool isVoid = false;
    bool isRead = true;
    bool isWritten = true;
    int imageDimensions = 0; ///< 0 for the kinds of image that Kernelpad cannot make.
    std::optional<Pixels> pixels;
    std::string problem; ///< Why no argument can be given, if so.

    bool takesBuffer() const { return space == Space::Global || space == Space::Constant || space == Space::Image; }
    bool operator==(const Parameter&) const = default;
};

struct Signature {
    std::string name;
    std::string file;
    int line = 0;
    std::vector<Parameter> parameters;
    Sizes requiredGroup; ///< Three sizes, or none.

    bool operator==(const Signature&) const = default;
};

} // namespace kp
