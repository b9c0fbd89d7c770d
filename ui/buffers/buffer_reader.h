#pragma once

#include "base/worker.h"
#include "document/inbox.h"
#include "workers/peer.h"

namespace kp {

/// Parts of buffers that have been read from a runner.
class BufferPages {
public:
    void add(const Slice& slice, Bytes values, Bytes flags);
    /// Keeps those of `older` pages for which this has nothing: a dead runner's results.
    void keepResultsOf(const BufferPages& older);
    void clear() { m_pages.clear(); }
    void dropBuffersUnless(const std::function<bool(std::size_t)>& keep);

    /// Null if it has not been read.
    const std::byte* element(std::size_t buffer, Role role, std::uint64_t index) const;
    bool isMismatch(std::size_t buffer, std::uint64_t index, std::size_t field) const;

private:
    struct Page {
        Range range;
        Bytes values;
        Bytes flags;
    };

    const Page* find(std::size_t buffer, Role role, std::uint64_t index) const;

    std::map<std::pair<std::size_t, Role>, std::map<std::uint64_t, Page>> m_pages; ///< By each page's last element.
};

/// Asks a runner things without making the GUI thread wait. On each channel only the newest answer is delivered.
class BufferReader {
public:
    enum Channel { View = 1, Clipboard, Search, Summary, Transfer };
    using Delivery = std::function<void()>;

    /// `work` runs on another thread, and returns what to do on this one. Its failure goes to `onFailure`.
    void ask(Channel channel, const std::shared_ptr<Peer>& runner,
             const std::function<Delivery(const std::shared_ptr<Peer>&)>& work);
    void cancel(Channel channel) { ++m_numbers[channel]; }

    /// Leaves out what does not fit `layouts`: the runner may have a newer plan by now.
    static BufferPages read(Peer& runner, const std::vector<Slice>& slices, const std::vector<Layout>& layouts);

    std::function<void(const Failure&)> onFailure;

private:
    std::map<Channel, int> m_numbers;
    Inbox m_inbox;
    Worker m_viewWorker; ///< Apart, so that scrolling does not wait for a long search.
    Worker m_worker;
};

} // namespace kp
