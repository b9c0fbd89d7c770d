#include "document/models/problems.h"

#include "jobs/run/inspect.h"

namespace kp {

Problems::Problems() {
    // New errors wait, since a half-typed line always has some.
    m_longPause.setInterval(600);
    m_longPause.setSingleShot(true);
    m_longPause.callOnTimeout([this] {
        if (m_isAnalysed && !m_areCurrent)
            show({});
    });
}

void Problems::outdate(bool isTyping) {
    m_isAnalysed = m_areCurrent = false;
    if (isTyping)
        m_longPause.start();
}

void Problems::note(Messages fromClang) {
    m_fromClang = std::move(fromClang);
    offerDefines(m_fromClang);
    m_isAnalysed = true;
}

void Problems::showWhenCalm() {
    if (!m_areCurrent && (!m_longPause.isActive() || !hasErrors(m_fromClang)))
        show({});
}

void Problems::show(const Messages& fromDevice) {
    m_shown = mergeDiagnostics(m_fromClang, fromDevice);
    m_areCurrent = true;
    emit changed();
}

std::optional<Fix> Problems::fixAt(const Location& place) const {
    for (const Message& problem : m_shown)
        if (problem.where.line == place.line && resolvedPath(problem.where.file) == place.file &&
            !problem.fixes.empty())
            return problem.fixes.front();
    return std::nullopt;
}

} // namespace kp
