#include "base/lists.h"
#include "setup/guessing/step_guesser.h"

#include <utility>

namespace kp {
namespace {

/// Keeps the change that leaves the least trouble.
class ScalarRepair {
public:
    explicit ScalarRepair(StepDraft& draft) : m_draft(draft), m_before(draft.traced()), m_least(m_before.trouble()) {}

    bool makeBestChange() {
        tryData();
        // What the launch runs over comes last, as the other scalars exist to fit it.
        for (const bool inLaunch : {false, true})
            for (std::size_t input = 0; input < m_draft.inputs.size(); ++input)
                if (m_draft.isOpen(input) && mayMatter(input) && isInLaunch(input) == inLaunch)
                    tryScalar(input);
        if (m_best)
            m_best();
        return m_best != nullptr;
    }

private:
    Strings extents() const { return mapped(m_draft.axes, std::mem_fn(&GuessedAxis::extent)); }

    bool isInLaunch(std::size_t input) const {
        const std::string launch = join(m_draft.step.global.terms, " ") + " " + join(m_draft.step.offset.terms, " ");
        return isIdentifier(m_draft.termOf(input)) && replacedWord(launch, m_draft.termOf(input), "") != launch;
    }

    bool mayMatter(std::size_t input) const {
        const InputRoles& roles = m_before.trace.roles;
        return !m_before.trace.writes || contains(m_draft.sizes, m_draft.termOf(input)) ||
               has(roles.indices | roles.loopBounds | roles.divisors, input);
    }

    Strings candidatesFor(std::size_t input) const {
        if (!m_draft.inputs[input].isWhole())
            return {"0.5", "1", "0.1", "8"};
        if (isInLaunch(input))
            return contains(m_draft.sizes, m_draft.termOf(input)) ? Strings{"256", "128", "64", "32", "16"} : Strings();
        Strings terms;
        if (sizeOf(m_draft.inputs[input].scalar) > 1 && !m_draft.axes.empty()) {
            terms = extents();
            for (std::size_t count = 2; count <= m_draft.axes.size(); ++count)
                terms.push_back(productTerm({terms.begin(), terms.begin() + static_cast<std::ptrdiff_t>(count)}));
            if (const Strings group = m_draft.group(); !group.empty())
                terms.insert(terms.begin(), {productTerm({"2", group[0]}), group[0]});
            std::erase(terms, "1");
        }
        append(terms, {"4", "2", "1", "8", "16", "64", "0"});
        return terms;
    }

    bool isWorthSearching() const { return m_least > 0 && m_draft.hasTimeToSearch(); }

    /// Whether the draft as it now is beats all before it.
    bool isBest() {
        const double trouble = m_draft.traced().trouble();
        return trouble < std::exchange(m_least, std::min(m_least, trouble));
    }

    void tryScalar(std::size_t input) {
        if (!isWorthSearching())
            return;
        const std::string name = m_draft.constantOf(input);
        const std::string old = findNamed(m_draft.setup.constants, name)->value.text;
        for (const std::string& term : candidatesFor(input)) {
            m_draft.setConstant(name, term);
            if (isWorthSearching() && isBest())
                m_best = [&draft = m_draft, input, name, term] {
                    draft.setConstant(name, term);
                    std::erase(draft.scaledSizes, name);
                    draft.groupScalars.erase(input);
                    for (const std::string factor : {"1", "2"})
                        if (const Strings group = draft.group();
                            !group.empty() && term == productTerm({factor, group[0]}))
                            draft.groupScalars[input] = {0, factor};
                };
        }
        m_draft.setConstant(name, old);
    }

    void tryData() {
        const GuessedData old = m_draft.data;
        const auto followsData = [](const Reach& reach) { return reach.followsData; };
        const auto tryRange = [&](double least, double limit) {
            m_draft.data.least = least;
            m_draft.data.limit = limit;
            if (least < limit && isWorthSearching() && isBest())
                m_best = [&draft = m_draft, data = m_draft.data] { draft.data = data; };
        };
        const Trace& trace = m_before.trace;
        if (std::ranges::none_of(trace.reaches, followsData) &&
            std::ranges::none_of(trace.arrays, [&](const auto& array) { return followsData(array.second); }))
            return;
        for (double limit = old.limit / 2; limit >= 2; limit /= 2)
            tryRange(old.least, std::floor(limit));
        for (const double least : {1, 4, 16})
            tryRange(least, old.limit);
        m_draft.data = old;
    }

    StepDraft& m_draft;
    TracedLaunch m_before;
    double m_least;
    std::function<void()> m_best;
};

} // namespace

bool repairScalars(StepDraft& draft) {
    constexpr int mostChanges = 6;
    draft.beginSearch();
    int changes = 0;
    while (changes < mostChanges && ScalarRepair(draft).makeBestChange())
        ++changes;
    return changes > 0;
}

} // namespace kp
