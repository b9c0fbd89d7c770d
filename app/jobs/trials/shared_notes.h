#pragma once

#include "base/failure.h"
#include "base/text.h"

namespace kp {

/// The notes and warnings of many runs, each said once. Notes that differ only in their numbers count as one.
class SharedNotes {
public:
    /// `subject` names the run: "TILE = 8", a device or an answer; it may be empty. Errors are left out.
    void add(const Messages& messages, const std::string& subject);

    /// One that does not hold for every run, word for word, begins with the runs that it is about. Of the tolerances
    /// that would pass it names the widest, and offers to set it if the buffer is among `expected`.
    Messages messages(const Strings& expected = {}) const;

private:
    struct Note {
        std::string wording;
        Message message;
        Strings subjects;
        bool isAlwaysSame = true;
    };

    std::vector<Note> m_notes;
    std::size_t m_runs = 0;
};

} // namespace kp
