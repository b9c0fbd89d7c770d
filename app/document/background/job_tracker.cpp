#include "document/background/job_tracker.h"

#include "base/lists.h"

#include <QPointer>

namespace kp {
namespace {

int newTag() {
    static int last = 0;
    return ++last;
}

} // namespace

JobTracker::JobTracker() : m_tag(newTag()) {}

JobTracker::JobTracker(JobThread& shared) : m_tag(newTag()), m_thread(&shared) {}

JobTracker::~JobTracker() {
    for (const auto& ticket : m_tickets) {
        ticket->isTaken = true;
        ticket->stop.request_stop();
    }
}

void JobTracker::start(Work work) {
    for (const auto& ticket : std::exchange(m_tickets, {}))
        ticket->isTaken = true;
    post(m_tag, std::move(work));
}

void JobTracker::follow(Work work) {
    std::erase_if(m_tickets, [](const auto& ticket) { return !ticket->isTaken.exchange(true); });
    post(m_tag, std::move(work));
}

void JobTracker::append(Work work) {
    post(0, std::move(work));
}

void JobTracker::post(int tag, Work work) {
    if (!work)
        return tellIfBusyChanged();
    const auto ticket = m_tickets.emplace_back(std::make_shared<Ticket>());
    // On the job's thread `this` is only carried along: the tracker may have gone, and the inbox then drops the
    // message.
    m_thread->post(tag, ticket->stop, [this, ticket, inbox = m_inbox.address(), work = std::move(work)] {
        if (ticket->isTaken.exchange(true))
            return;
        const auto report = [this, ticket, inbox](Delivery delivery) {
            inbox.send([this, ticket, delivery = std::move(delivery)] {
                if (contains(m_tickets, ticket))
                    delivery();
            });
        };
        Delivery answer;
        try {
            answer = work({ticket->stop.get_token(), report});
        } catch (const std::exception&) {
            answer = [this, failure = currentFailure()] { emit failed(failure); };
        }
        inbox.send([this, ticket, answer = std::move(answer)] { end(ticket, answer); });
    });
    tellIfBusyChanged();
}

void JobTracker::end(const std::shared_ptr<Ticket>& ticket, const Delivery& answer) {
    const QPointer<JobTracker> self = this;
    if (std::erase(m_tickets, ticket) > 0 && answer)
        answer();
    if (self)
        tellIfBusyChanged();
}

void JobTracker::stop() {
    for (const auto& ticket : m_tickets)
        ticket->stop.request_stop();
    if (isBusy())
        m_thread->interrupt();
}

void JobTracker::stopOldest() {
    if (isBusy())
        m_tickets.front()->stop.request_stop();
}

void JobTracker::drop() {
    start(nullptr);
}

void JobTracker::moveTo(JobThread& shared) {
    m_thread = &shared;
    drop();
}

void JobTracker::tellIfBusyChanged() {
    if (std::exchange(m_wasBusy, isBusy()) != isBusy())
        emit busyChanged();
}

} // namespace kp
