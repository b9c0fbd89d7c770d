#pragma once

#include "data/files/data_file.h"
#include "data/files/file_format.h"

namespace kp {

/// Elements of one to four lanes are grey, grey and alpha, RGB and RGBA. Floats run from 0 to 1; integers keep the
/// file's own values.
DataFile readPicture(const Path& path, PictureCodec codec, const Layout& layout);

void requirePixelType(const Layout& layout);
void requirePictureShape(const Path& target, const Layout& layout, const Sizes& shape);
/// Returns notes.
Strings writePicture(OutputFile& file, const Path& target, const Elements& elements);

} // namespace kp
