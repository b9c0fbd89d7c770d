#include "base/parallel.h"
#include "data/pictures/picture_colours.h"
#include "data/pictures/picture_projection.h"
#include "data/pictures/pictures.h"

#include <atomic>
#include <cmath>
#include <mutex>

namespace kp {
namespace {

std::vector<Interval> boundsOf(const Depicted& depicted, const PictureView& view) {
    std::vector<Interval> bounds;
    for (std::size_t index = 0; index < view.fields.size(); ++index)
        bounds.push_back(
            scaleOf(view, index, [&] { return strokeOf(depicted, view.cells, {view.fields[index]}).finite; }));
    return bounds;
}

/// Calls `visit(element, place, tint)` from all cores. Without a fourth field, the tint is the height.
template <class Visitor>
void forEachPoint(const Depicted& depicted, const PictureView& view, const Projection& project, Visitor visit) {
    const std::vector<Cells> shares = sharesOf(view.cells);
    const std::size_t fields = std::min<std::size_t>(view.fields.size(), 4);
    parallelFor(shares.size(), [&](std::uint64_t share) {
        std::array<std::array<double, stretchLength>, 4> values{};
        forEachStretch(depicted, shares[share], [&](const Batch& batch, Range elements, std::uint64_t, std::uint64_t) {
            for (std::size_t field = 0; field < fields; ++field)
                batch.read(view.fields[field], elements, values[field].data());
            for (std::uint64_t k = 0; k < elements.count; ++k)
                visit(elements.first + k, project({values[0][k], values[1][k], values[2][k]}),
                      values[fields == 4 ? 3 : 1][k]);
        });
    });
}

/// Few points are drawn large, and many small.
int dotSize(const PictureView& view) {
    const double spacing =
        std::min(view.width, view.height) * view.camera.zoom / std::sqrt(static_cast<double>(view.cells.x.count));
    return static_cast<int>(std::clamp(std::round(spacing * 0.3 + 0.5), 1.0, 6.0));
}

/// The nearest point at each pixel: its nearness, and in the low byte its place in the ramp.
class DepthMap {
public:
    DepthMap(std::span<std::uint32_t> pixels, const PictureView& view)
        : m_pixels(pixels), m_width(static_cast<int>(view.width)), m_height(static_cast<int>(view.height)),
          m_dot(dotSize(view)) {}

    void addDot(const Projection::Point& place, std::uint32_t step) const {
        if (!(place[0] > -m_dot && place[0] < m_width + m_dot && place[1] > -m_dot && place[1] < m_height + m_dot))
            return;
        const auto key = static_cast<std::uint32_t>(1 + std::clamp(place[2], 0.0, 1.0) * 0xFFFFF0) << 8 | step;
        const int left = static_cast<int>(std::floor(place[0] - (m_dot - 1) / 2.0));
        const int top = static_cast<int>(std::floor(place[1] - (m_dot - 1) / 2.0));
        for (int y = std::max(top, 0); y < std::min(top + m_dot, m_height); ++y) {
            const int corner = m_dot > 3 && (y == top || y == top + m_dot - 1);
            for (int x = std::max(left + corner, 0); x < std::min(left + m_dot - corner, m_width); ++x) {
                const std::atomic_ref pixel(m_pixels[y * m_width + x]);
                for (std::uint32_t old = pixel.load(std::memory_order_relaxed);
                     old < key && !pixel.compare_exchange_weak(old, key, std::memory_order_relaxed);) {
                }
            }
        }
    }

private:
    std::span<std::uint32_t> m_pixels;
    int m_width;
    int m_height;
    int m_dot;
};

} // namespace

Depiction depictPoints(const Depicted& depicted, const PictureView& view) {
    Depiction picture{view.width, view.height, boundsOf(depicted, view)};
    const std::span<std::uint32_t> pixels = makeItems<std::uint32_t>(picture);
    const DepthMap depths(pixels, view);
    const Interval tints = picture.scales[view.fields.size() > 3 ? 3 : 1];
    constexpr double darkest = 64; // The ramp's low end would vanish against the dark backdrop.
    std::atomic<std::uint64_t> nans = 0;
    forEachPoint(depicted, view, Projection(view, picture.scales), [&](auto, const auto& place, double tint) {
        if (std::isnan(place[0]))
            ++nans;
        const double share = std::clamp(tints.shareOf(tint), 0.0, 1.0);
        depths.addDot(place, std::isnan(share) ? 0 : static_cast<std::uint32_t>(darkest + share * (255 - darkest)));
    });
    const Ramp& ramp = heatRamp();
    for (std::uint32_t& pixel : pixels)
        if (pixel != 0)
            pixel = (pixel & 0xFF) == 0 ? nanColour : ramp[pixel & 0xFF];
    picture.nans = nans;
    return picture;
}

std::optional<std::uint64_t> nearestPoint(const Depicted& depicted, const PictureView& view, double x, double y) {
    constexpr double reach = 12;
    std::mutex mutex;
    std::optional<std::pair<double, std::uint64_t>> best;
    forEachPoint(depicted, view, Projection(view, boundsOf(depicted, view)),
                 [&](std::uint64_t element, const Projection::Point& place, double) {
                     if (!(std::abs(place[0] - x) < reach && std::abs(place[1] - y) < reach))
                         return;
                     // Of points that land together, the one in front wins.
                     const std::pair candidate(std::hypot(place[0] - x, place[1] - y) - place[2], element);
                     const std::lock_guard lock(mutex);
                     best = std::min(best.value_or(candidate), candidate);
                 });
    return best ? std::optional(best->second) : std::nullopt;
}

} // namespace kp
