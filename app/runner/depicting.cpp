#include "runner/depicting.h"

#include "base/lists.h"
#include "data/number_text.h"
#include "data/pictures/pictures.h"

namespace kp {
namespace {

template <class Reply, class Work>
Reply withDepicted(const Workspace& workspace, const Depict& request, Work work) {
    const SharedElements elements = workspace.elements(request.series.buffer, request.series.role);
    const SharedElements minus =
        request.minus ? workspace.elements(request.minus->buffer, request.minus->role) : nullptr;
    if (!elements || (request.minus && !minus))
        return std::nullopt;
    return work(Depicted{*elements, minus.get()});
}

} // namespace

Depict::Reply depict(const Workspace& workspace, const Depict& request, Bytes& bulk) {
    return withDepicted<Depict::Reply>(workspace, request, [&](const Depicted& depicted) {
        Depiction depiction = depict(depicted, request.view);
        bulk = std::exchange(depiction.items, {});
        return depiction;
    });
}

PointAt::Reply pointAt(const Workspace& workspace, const PointAt& request) {
    return withDepicted<PointAt::Reply>(workspace, request.picture, [&](const Depicted& depicted) -> PointAt::Reply {
        const std::optional<std::uint64_t> element = elementAt(depicted, request.picture.view, request.x, request.y);
        if (!element)
            return std::nullopt;
        const Batch batch(depicted, {*element, 1});
        const auto textOf = [&](const Field& field) {
            double difference = 0;
            batch.read(field, {*element, 1}, &difference);
            return depicted.minus ? fmt::format("{:.6g}", difference)
                                  : cellText(field, batch.bytesOf(*element) + field.offset, Form::Decimal);
        };
        return Pointed{*element, mapped(request.picture.view.fields, textOf)};
    });
}

} // namespace kp
