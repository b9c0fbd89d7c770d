#include "ui/buffers/buffer_pages.h"

namespace kp {

void BufferPages::add(const Slice& slice, Bytes values, Bytes flags) {
    m_pages[{slice.buffer, slice.role}][slice.range.end() - 1] = {slice.range, std::move(values), std::move(flags)};
}

void BufferPages::keepResultsOf(const BufferPages& older) {
    for (const auto& entry : older.m_pages)
        if (entry.first.second == Role::Present)
            m_pages.insert(entry);
}

void BufferPages::dropBuffersUnless(const std::function<bool(std::size_t)>& keep) {
    std::erase_if(m_pages, [&](const auto& entry) { return !keep(entry.first.first); });
}

const BufferPages::Page* BufferPages::find(std::size_t buffer, Role role, std::uint64_t index) const {
    const auto pages = m_pages.find({buffer, role});
    if (pages == m_pages.end())
        return nullptr;
    const auto page = pages->second.lower_bound(index);
    return page != pages->second.end() && page->second.range.first <= index ? &page->second : nullptr;
}

const std::byte* BufferPages::element(std::size_t buffer, Role role, std::uint64_t index) const {
    const Page* page = find(buffer, role, index);
    return page ? &page->values[page->values.size() / page->range.count * (index - page->range.first)] : nullptr;
}

bool BufferPages::isMismatch(std::size_t buffer, std::uint64_t index, std::size_t field) const {
    const Page* page = find(buffer, Role::Wanted, index);
    const std::size_t fields = page ? page->flags.size() / page->range.count : 0;
    return field < fields && page->flags[fields * (index - page->range.first) + field] != std::byte{0};
}

BufferPages BufferPages::read(Peer& runner, const std::vector<Slice>& slices, const std::vector<Layout>& layouts) {
    Bytes bulk;
    const std::vector<SliceSizes> sizes = runner.ask(ReadSlices{slices}, {}, &bulk);
    std::span<const std::byte> rest = bulk;
    const auto take = [&](std::uint64_t size) {
        const auto part = rest.first(std::min(size, rest.size()));
        rest = rest.subspan(part.size());
        return Bytes(part.begin(), part.end());
    };
    BufferPages pages;
    for (std::size_t index = 0; index < slices.size(); ++index) {
        Bytes values = take(sizes.at(index).values);
        Bytes flags = take(sizes[index].flags);
        if (values.size() == slices[index].range.count * layouts.at(slices[index].buffer).size())
            pages.add(slices[index], std::move(values), std::move(flags));
    }
    return pages;
}

} // namespace kp
