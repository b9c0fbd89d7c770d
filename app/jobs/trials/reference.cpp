#include "jobs/trials/reference.h"

#include "base/lists.h"
#include "jobs/trials/difference.h"

namespace kp {
namespace {

std::size_t positionIn(const Outcome& outcome, const BufferPlan& buffer) {
    return static_cast<std::size_t>(&buffer - outcome.plan->buffers.data());
}

Survey surveyIn(const Outcome& outcome, const BufferPlan& buffer, Role role = Role::Present) {
    return outcome.runner->ask(SurveyBuffer{positionIn(outcome, buffer), role});
}

bool expectsAnother(const BufferPlan& buffer) {
    return buffer.expect && std::holds_alternative<Recipe::EndOfBuffer>(buffer.expect->recipe.base);
}

/// Such values can be plain by accident, as when an input has no init. Those that the user spelled out are meant.
bool followsFromInputs(const BufferPlan& buffer) {
    bool readsBuffers = expectsAnother(buffer);
    if (const auto* formula = std::get_if<Recipe::Formula>(&buffer.expect->recipe.base))
        forEachNode(formula->expression,
                    [&](const Expression& node) { readsBuffers |= node.op == Expression::Op::Element; });
    return readsBuffers;
}

/// `hasProof` says that some other buffer shows that the work was done.
Doubts doubtsAboutExpected(const Outcome& outcome, bool hasProof) {
    Doubts doubts;
    Doubts unlessProved; // It is fine to expect an untouched input, or no errors counted, beside a real result.
    for (const BufferPlan& buffer : outcome.plan->buffers) {
        if (!buffer.expect)
            continue;
        const auto [isChanged, weakness] = surveyIn(outcome, buffer, Role::Wanted);
        if (weakness != Weakness::None && weakness != Weakness::AsStarted && followsFromInputs(buffer))
            doubts.push_back({buffer.name, weakness});
        else if (!isChanged || weakness == Weakness::AsStarted)
            unlessProved.push_back({buffer.name, Weakness::AsStarted});
        else if (weakness == Weakness::NotFinite)
            unlessProved.push_back({buffer.name, weakness});
        else
            hasProof = true;
    }
    if (!hasProof)
        append(doubts, unlessProved);
    return doubts;
}

} // namespace

Reference::Reference(const Outcome& right, std::string name)
    : m_name(std::move(name)),
      m_coversAll(std::ranges::none_of(right.plan->buffers, [](auto& buffer) { return buffer.expect.has_value(); })) {
    for (const BufferPlan& buffer : right.plan->buffers)
        if (m_coversAll || expectsAnother(buffer))
            keep(right, buffer, m_coversAll ? Role::Present : Role::Wanted);
    // A buffer that stays as it started is just an input, unless nothing else is a result or explains the lack of one.
    if (hasResults() || std::ranges::count(m_kept, Weakness::Zeros, &Kept::weakness) > 0)
        for (Kept& kept : m_kept)
            if (!kept.values && kept.weakness == Weakness::AsStarted)
                kept.weakness = Weakness::None;
}

void Reference::keep(const Outcome& right, const BufferPlan& buffer, Role role) {
    const Survey survey = surveyIn(right, buffer, role);
    const Fingerprint fingerprint = right.runner->ask(FingerprintBuffer{positionIn(right, buffer), role});
    Kept& kept =
        m_kept.emplace_back(Kept{buffer.name, buffer.storage, buffer.tolerance(), fingerprint, {}, survey.weakness});
    if (!survey.isChanged)
        return;
    const SharedElements values = valuesOf(right, buffer, role);
    Bytes bytes(values->byteSize());
    values->copyInParallel({0, values->count()}, bytes.data());
    kept.values = std::make_shared<StoredElements>(values->layout(), values->shape(), std::move(bytes));
}

bool Reference::covers(const std::string& buffer) const {
    return findNamed(m_kept, buffer) != nullptr;
}

bool Reference::hasResults() const {
    return std::ranges::any_of(m_kept, [](const Kept& kept) { return kept.values != nullptr; });
}

Doubts Reference::judge(Outcome& outcome) const {
    const std::vector<BufferPlan>& buffers = outcome.plan->buffers;
    Doubts doubts;
    for (const Kept& kept : m_kept) {
        const BufferPlan* buffer = findNamed(buffers, kept.name);
        const bool isComparable = buffer && haveSameLanes(kept.storage, buffer->storage);
        if (isComparable)
            match(kept, *buffer, outcome);
        if (!isComparable && (kept.values || (buffer && surveyIn(outcome, *buffer).isChanged)))
            doubts.push_back({kept.name});
        else if (kept.weakness != Weakness::None)
            doubts.push_back({kept.name, kept.weakness});
    }
    if (outcome.status != Status::Ok)
        return {};
    for (const BufferPlan& buffer : buffers)
        if (m_coversAll && !covers(buffer.name) && surveyIn(outcome, buffer).isChanged)
            doubts.push_back({buffer.name});
    append(doubts, doubtsAboutExpected(outcome, hasResults()));
    return doubts;
}

/// Values cross from the runner only if they are not the same to the bit.
void Reference::match(const Kept& kept, const BufferPlan& buffer, Outcome& outcome) const {
    const std::size_t position = positionIn(outcome, buffer);
    const bool isSame = outcome.runner->ask(FingerprintBuffer{position}) == kept.fingerprint;
    // What an input starts as may follow the trial's values.
    if (!kept.values && (isSame || !surveyIn(outcome, buffer).isChanged))
        return;
    const SharedElements right = kept.values ? kept.values : valuesOf(outcome, buffer, Role::Start);
    const MatchResult result = isSame ? MatchResult{.values = right->count() * right->layout().fields().size()}
                                      : differenceOf(outcome, buffer, right, kept.tolerance).result;
    addMatch(outcome, buffer, result, m_name);
    if (!outcome.matches)
        outcome.matches.emplace();
    outcome.matches->push_back({position, result});
}

} // namespace kp
