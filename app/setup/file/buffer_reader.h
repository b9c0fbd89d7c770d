#pragma once

#include "setup/file/toml_reader.h"

// The parts of a setup file that hold data.

namespace kp {

Buffer readBuffer(TomlReader& reader, std::string name, TomlReader::Node node);
Expected readExpected(TomlReader& reader, std::string name, TomlReader::Node node);

} // namespace kp
