#pragma once

#include "data/files/data_file.h"
#include "fuzzer.h"

#include <array>

namespace kp {

/// An input's first byte chooses the type of element that the rest is read as.
inline const Layout& layoutFor(char choice) {
    static const std::array layouts{
        Layout(vectorType(Scalar::Float)),
        Layout(vectorType(Scalar::UChar)),
        Layout(vectorType(Scalar::Long, 2)),
        Layout(vectorType(Scalar::Half, 3)),
        Layout(vectorType(Scalar::Double)),
        Layout(Type{.kind = Type::Kind::Struct,
                    .name = "Body",
                    .size = 16,
                    .members = {{"id", 0, vectorType(Scalar::Short)}, {"at", 8, vectorType(Scalar::Float, 2)}}})};
    return layouts[static_cast<unsigned char>(choice) % layouts.size()];
}

/// Reads every element, as a file may be refused only at one of them.
inline void readAll(const Elements& elements) {
    demand(elements.count() > 0 && elements.read({0, elements.count()}).size() == elements.byteSize());
}

} // namespace kp
