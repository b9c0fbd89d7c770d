#include "document/models/run_notice.h"

#include "document/qt_text.h"

namespace kp {

QString firstErrorLine(const Outcome& outcome) {
    const Message* error = outcome.firstError();
    return error ? qs(error->text).section('\n', 0, 0) : QString();
}

Notice noticeOf(const Outcome& outcome, const QString& onDevice) {
    if (outcome.stopped)
        return {"Stopped"};
    if (outcome.status > Status::Mismatch && outcome.firstError())
        return {
            capitalised((outcome.status == Status::BuildError ? "The build failed: " : "") + firstErrorLine(outcome)),
            Mood::Bad};
    if (outcome.run && outcome.run->nextStep)
        return {"Paused" + qs(outcome.run->position.empty() ? "" : " before " + outcome.run->position) +
                    ". F10 steps on; F6 continues.",
                outcome.status == Status::Ok ? Mood::Quiet : Mood::Bad};
    QString text = qs(outcome.summary());
    const QString after = outcome.check ? ": " : " · ";
    text.insert(text.contains(after) ? text.indexOf(after) : text.size(), onDevice);
    if (outcome.status != Status::Ok)
        return {capitalised(text), Mood::Bad};
    return {capitalised(text),
            outcome.isClean() &&
                    !(outcome.check && std::ranges::count(outcome.messages, Severity::Warning, &Message::severity) > 0)
                ? Mood::Good
                : Mood::Doubtful};
}

} // namespace kp
