#include "ui/pictures/fetch_depiction.h"

namespace kp {

std::shared_ptr<const Depiction> fetchDepiction(Peer& runner, const Depict& request) {
    Bytes items;
    std::optional<Depiction> depiction = runner.ask(request, {}, &items);
    if (!depiction)
        return nullptr;
    // The window paints straight from these bytes, and they may come from another machine.
    const PictureView& view = request.view;
    const bool isLine = view.kind == PictureKind::Line;
    const bool isHistogram = view.kind == PictureKind::Histogram;
    const std::size_t itemSize = isLine ? sizeof(Stroke) : isHistogram ? 8 : 4;
    if (items.empty() || items.size() != product({depiction->width, depiction->height, itemSize}) ||
        (isLine && depiction->height != view.fields.size()) ||
        depiction->scales.size() != (view.kind == PictureKind::Points ? view.fields.size() : 1 + isHistogram))
        fail(Status::Crashed, "The runner sent a damaged picture.");
    depiction->items = std::move(items);
    return std::make_shared<const Depiction>(std::move(*depiction));
}

} // namespace kp
