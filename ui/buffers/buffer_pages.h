#pragma once

#include "protocol/reading.h"
#include "workers/peer.h"

namespace kp {

/// Parts of buffers that have been read from a runner.
class BufferPages {
public:
    /// Leaves out what does not fit `layouts`: the runner may have a newer plan by now.
    static BufferPages read(Peer& runner, const std::vector<Slice>& slices, const std::vector<Layout>& layouts);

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

} // namespace kp
