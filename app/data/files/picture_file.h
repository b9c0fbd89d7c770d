#pragma once

#include "data/files/data_file.h"

namespace kp {

/// Elements of one to four lanes are grey, grey and alpha, RGB and RGBA. Floats run from 0 to 1; integers keep the
/// file's own values.
DataFile readPicture(std::string_view bytes, const Layout& layout);
/// Eight bits a channel. `ending` is in lower case, with its dot.
void writePicture(OutputFile& file, const Elements& elements, std::string_view ending);

} // namespace kp
