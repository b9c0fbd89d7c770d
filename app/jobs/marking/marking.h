#pragma once

#include "base/text_table.h"
#include "jobs/marking/examiner.h"

namespace kp {

struct Mark {
    std::string name; ///< Its path within the class's folder, fit to print.
    Path file;
    Verdict verdict;
};

/// The .cl files in a folder and the folders below it, by name; or one file. What is left out is told in `warnings`.
std::vector<Mark> findAnswers(const Path& folder, Messages& warnings);

/// Fills in the verdicts, on all cores. After a stop, those that were not finished are `stopped`.
void markAll(const Examiner& examiner, std::vector<Mark>& marks, const std::stop_token& stop = {});

/// What the task cannot verify, and the answers' notes, each once.
Messages notesOn(const std::vector<Mark>& marks);

TextTable markTable(const std::vector<Mark>& marks);

} // namespace kp
