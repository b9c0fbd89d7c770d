#include "data/fills/fills.h"

namespace kp {
namespace {

class Zeros final : public Elements {
public:
    using Elements::Elements;

    void copy(Range range, std::byte* to) const override { std::memset(to, 0, range.count * layout().size()); }
};

class Patched final : public Elements {
public:
    Patched(SharedElements base, std::vector<Patch> patches)
        : Elements(base->layout(), base->shape()), m_base(std::move(base)), m_patches(std::move(patches)) {
        std::ranges::stable_sort(m_patches, {}, [this](const Patch& patch) { return elementOf(patch); });
    }

    void copy(Range range, std::byte* to) const override {
        m_base->copy(range, to);
        auto patch = std::ranges::lower_bound(m_patches, range.first, {}, [this](auto& p) { return elementOf(p); });
        for (; patch != m_patches.end() && elementOf(*patch) < range.end(); ++patch)
            std::ranges::copy(patch->bytes, to + (patch->offset - range.first * layout().size()));
    }

private:
    std::uint64_t elementOf(const Patch& patch) const { return patch.offset / layout().size(); }

    SharedElements m_base;
    std::vector<Patch> m_patches;
};

} // namespace

SharedElements zeroFill(Layout layout, Sizes shape) {
    return std::make_shared<Zeros>(std::move(layout), std::move(shape));
}

SharedElements patched(SharedElements base, std::vector<Patch> patches) {
    return patches.empty() ? base : std::make_shared<Patched>(std::move(base), std::move(patches));
}

} // namespace kp
