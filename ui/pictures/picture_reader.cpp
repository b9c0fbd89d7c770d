#include "ui/pictures/picture_reader.h"

namespace kp {

void PictureReader::refresh(Delivery then) {
    if (then)
        m_waiting.push_back(std::move(then));
    m_isWanted = m_isBusy;
    if (m_isBusy)
        return;
    const auto tellWaiting = [waiting = std::exchange(m_waiting, {})] {
        for (const Delivery& each : waiting)
            each();
    };
    const Fetch fetch = m_plan();
    if (!fetch)
        return tellWaiting();
    m_isBusy = true;
    m_worker.post([=, this, era = m_era] {
        Delivery delivery;
        try {
            delivery = fetch();
        } catch (const PeerLost&) {
            delivery = [] {}; // The picture stays; the run that the runner died in says why.
        } catch (const std::exception&) {
            delivery = [this, failure = currentFailure()] { onFailure(failure); };
        }
        m_inbox.send([=, this] {
            m_isBusy = false;
            if (era == m_era)
                delivery();
            tellWaiting();
            if (m_isWanted)
                refresh();
        });
    });
}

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
