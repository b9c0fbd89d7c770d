#pragma once

#include "simulator/array.h"

#include <map>
#include <mutex>

namespace kp {

/// What a check has found. Findings of one kind on one line are folded into the first. They may be read while they
/// grow.
class Findings {
public:
    enum class Kind { BadRead, BadWrite, Race, Divergence, Uninitialised, Other };

    /// `word` makes the text, and is called only for the first of its kind on the line.
    template <class Word>
    void add(Kind kind, const CodeLine& codeLine, Word word, const CodeLine* related = nullptr,
             const Array* array = nullptr) {
        const std::lock_guard lock(m_mutex);
        const auto [place, isNew] = m_positions.try_emplace({kind, &codeLine}, m_found.size());
        if (isNew)
            m_found.push_back({kind, word(), &codeLine, related, array});
        ++m_found[place->second].count;
    }

    void clear();
    Messages messages() const;

private:
    struct Finding {
        Kind kind;
        std::string text;
        const CodeLine* codeLine;
        const CodeLine* related;
        const Array* array;
        std::uint64_t count = 0;
    };

    bool echoesRace(const Finding& finding) const;

    mutable std::mutex m_mutex;
    std::vector<Finding> m_found;
    std::map<std::pair<Kind, const CodeLine*>, std::size_t> m_positions;
};

} // namespace kp
