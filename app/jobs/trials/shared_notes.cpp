#include "jobs/trials/shared_notes.h"

#include "base/lists.h"
#include "data/number.h"

namespace kp {
namespace {

template <class Action>
const Action* actionIn(const Message& message) {
    return message.fixes.empty() ? nullptr : message.fixes.front().as<Action>();
}

const Fix::SetTolerance* toleranceIn(const Message& message) {
    return actionIn<Fix::SetTolerance>(message);
}

/// What a note is about: its words, without numbers or what follows from them, such as plurals and the first cell.
std::string wordingOf(const Message& message) {
    if (const Fix::SetTolerance* tolerance = toleranceIn(message))
        return tolerance->buffer;
    std::string text = message.text;
    if (actionIn<Fix::ShowCell>(message))
        text = text.substr(0, text.find_first_of(".,"));
    std::ranges::replace_if(text, std::not_fn(isWordCharacter), ' ');
    constexpr std::size_t stem = 3;
    std::string wording;
    bool followsNumber = false;
    for (const std::string& word : splitWords(text)) {
        if (isIdentifier(word))
            wording += (followsNumber ? word.substr(0, stem) : word) + " ";
        followsNumber = !isIdentifier(word);
    }
    return wording;
}

bool asksForMore(const Message& first, const Message& second) {
    const auto limitsIn = [](const Message& message) {
        const Fix::SetTolerance& tolerance = *toleranceIn(message);
        return std::pair(Number::parse(tolerance.rtol).value_or(Number()).real(),
                         Number::parse(tolerance.atol).value_or(Number()).real());
    };
    return toleranceIn(first) && toleranceIn(second) && limitsIn(first) > limitsIn(second);
}

std::string describeSubjects(const Strings& subjects) {
    constexpr std::size_t mostNamed = 4;
    Strings others(subjects.begin() + 1, subjects.begin() + static_cast<long>(std::min(subjects.size(), mostNamed)));
    std::erase(others, "");
    if (subjects.size() > mostNamed)
        others.push_back(fmt::format("and {} more", subjects.size() - mostNamed));
    return subjects.front() + (others.empty() ? "" : " (likewise " + join(others, "; ") + ")");
}

} // namespace

void SharedNotes::add(const Messages& messages, const std::string& subject) {
    ++m_runs;
    for (const Message& message : messages) {
        if (message.severity == Severity::Error)
            continue;
        const std::string wording = wordingOf(message);
        const auto note = std::ranges::find_if(m_notes, [&](const Note& known) {
            return known.wording == wording && known.message.where == message.where;
        });
        if (note == m_notes.end()) {
            m_notes.push_back({wording, message, {subject}});
            continue;
        }
        note->isAlwaysSame &= note->message.text == message.text;
        if (note->subjects.back() != subject && note->subjects.front() != subject)
            note->subjects.push_back(subject);
        if (asksForMore(message, note->message)) {
            note->message = message;
            std::swap(note->subjects.front(), *std::ranges::find(note->subjects, subject));
        }
    }
}

Messages SharedNotes::messages(const Strings& expected) const {
    return mapped(m_notes, [&](const Note& note) {
        Message message = note.message;
        const bool isGeneral = note.isAlwaysSame && note.subjects.size() == m_runs;
        if (!isGeneral && !note.subjects.front().empty())
            message.text = describeSubjects(note.subjects) + ": " + message.text;
        if (const Fix::SetTolerance* change = toleranceIn(message); change && !contains(expected, change->buffer)) {
            message.text += " A tolerance goes in [expect], beside the right values.";
            message.fixes.clear();
        }
        return message;
    });
}

} // namespace kp
