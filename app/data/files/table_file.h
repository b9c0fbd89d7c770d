#pragma once

#include "data/files/data_file.h"

namespace kp {

/// Reads CSV and its kin as spreadsheets save them. `path` is only for messages.
DataFile readTable(std::string_view text, const Path& path, const Layout& layout, const FileHints& hints);
/// Whether a file that begins so is text with numbers in it, and not the bytes of elements.
bool looksLikeTable(std::string_view start, const Layout& layout);
void writeTable(OutputFile& file, const Elements& elements, char separator);

/// RowCells copied from a spreadsheet, with numbers spelled plainly. Empty rows are left out.
std::vector<Strings> readPastedCells(std::string_view text);

} // namespace kp
