#pragma once

#include "data/files/data_file.h"

namespace kp {

/// The channels are the fastest axis. Floats run from -1 to 1; integers keep the file's own values.
SharedElements readSound(const Path& path, const Layout& layout);

void requireSoundShape(const Layout& layout, const Sizes& shape);
/// At the rate of the first sound among `inputs`. Returns notes.
Strings writeSound(OutputFile& file, const Elements& elements, const std::vector<Path>& inputs);

} // namespace kp
