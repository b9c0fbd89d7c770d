#include "jobs/trials/difference.h"

#include "base/lists.h"
#include "data/files/file_elements.h"
#include "jobs/run/match_notes.h"
#include "workers/remote_elements.h"

namespace kp {
namespace {

/// The same scalars, in elements of another width.
class RegroupedElements final : public Elements {
public:
    RegroupedElements(SharedElements source, const Elements& model)
        : Elements(model.layout(), model.shape()), m_source(std::move(source)) {}

    void copy(Range range, std::byte* to) const override {
        const std::size_t ours = packedSize(layout());
        const std::size_t theirs = packedSize(m_source->layout());
        const std::uint64_t first = range.first * ours / theirs;
        const std::uint64_t end = (range.end() * ours + theirs - 1) / theirs;
        const Bytes packed = withoutPadding(m_source->layout(), m_source->read({first, end - first}));
        const std::byte* from = packed.data() + range.first * ours % theirs;
        std::ranges::copy(withPadding(layout(), Bytes(from, from + range.count * ours)), to);
    }

private:
    SharedElements m_source;
};

} // namespace

SharedElements valuesOf(const Outcome& outcome, const BufferPlan& buffer, Role role) {
    return std::make_shared<RemoteElements>(outcome.runner, *outcome.plan, &buffer - outcome.plan->buffers.data(),
                                            role);
}

bool haveSameLanes(const Storage& first, const Storage& second) {
    const Layout a(first.type);
    const Layout b(second.type);
    const auto scalarsIn = [](Sizes shape, const Layout& layout) {
        shape.at(0) *= layout.fields().size();
        return shape;
    };
    if (scalarsIn(first.shape, a) != scalarsIn(second.shape, b))
        return false;
    if (a.isUniform() && b.isUniform())
        return a.fields().at(0).scalar == b.fields().at(0).scalar;
    return std::ranges::equal(a.fields(), b.fields(), {}, &Field::scalar, &Field::scalar);
}

Difference differenceOf(const Outcome& outcome, const BufferPlan& buffer, SharedElements reference,
                        const Tolerance& tolerance) {
    const SharedElements values = valuesOf(outcome, buffer);
    if (reference->layout().type() != buffer.storage.type)
        reference = std::make_shared<RegroupedElements>(std::move(reference), *values);
    const auto matcher = std::make_shared<const Matcher>(*values, *reference, tolerance);
    return {buffer.name, matcher->result(), values, std::move(reference), matcher};
}

void addMatch(Outcome& outcome, const BufferPlan& buffer, const MatchResult& result, std::string_view reference) {
    append(outcome.messages, describeMatch(result, buffer.name, Layout(buffer.storage.type), reference,
                                           buffer.expect ? buffer.expect->where : Location()));
    if (result.mismatches > 0)
        outcome.status = std::max(outcome.status, Status::Mismatch);
}

void examine(Outcome& outcome, const std::stop_token& stop, const std::function<void()>& work) {
    try {
        const std::stop_callback onStop(stop, [runner = outcome.runner] { runner->kill(); });
        work();
    } catch (const std::exception&) {
        outcome.stopped = stop.stop_requested();
        if (!outcome.stopped)
            outcome.add(currentFailure());
    }
}

} // namespace kp
