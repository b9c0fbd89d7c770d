#include "instrumenter/site_table.h"

#include "base/lists.h"

namespace kp {

SiteTable::SiteTable(const Tokens& tokens, const TypeText& types, const ProgramFacts& facts, std::size_t firstVariable)
    : m_tokens(tokens), m_types(types), m_facts(facts), m_program{.firstVariable = firstVariable} {}

namespace {

clang::SourceLocation placeOf(const Stmt& node) {
    const auto* expression = dyn_cast<Expr>(&node);
    return expression ? expression->getExprLoc() : node.getBeginLoc();
}

} // namespace

std::size_t SiteTable::addSite(const Stmt& node, ProbeSite::Kind kind, std::string subject, std::uint64_t bound) {
    m_program.sites.push_back({m_tokens.locate(placeOf(node)), kind, std::move(subject), bound});
    return m_program.sites.size() - 1;
}

std::size_t SiteTable::addOddity(const Stmt& node, ProbeSite::Kind kind, const std::string& subject) {
    const Location where = m_tokens.locate(placeOf(node));
    for (std::size_t bit = m_oddSites.size(); bit-- > 0 && m_program.sites[m_oddSites[bit]].where == where;)
        if (const ProbeSite& site = m_program.sites[m_oddSites[bit]]; site.kind == kind && site.subject == subject)
            return bit;
    m_oddSites.push_back(addSite(node, kind, subject));
    return m_oddSites.size() - 1;
}

std::size_t SiteTable::counterOf(const Stmt& node, bool isLocal) {
    const Location where = m_tokens.locate(placeOf(node));
    const auto [counter, isNew] = m_counters.try_emplace({where, isLocal}, 2 * m_program.counters.size());
    if (isNew)
        m_program.counters.push_back({where, isLocal});
    return counter->second;
}

std::optional<std::size_t> SiteTable::hotCounterOf(std::size_t counter) {
    constexpr std::size_t mostHotCounters = 16; // Each takes a register.
    const std::size_t index = std::ranges::find(m_hotCounters, counter) - m_hotCounters.begin();
    if (index == mostHotCounters)
        return std::nullopt;
    if (index == m_hotCounters.size())
        m_hotCounters.push_back(counter);
    return index;
}

std::size_t SiteTable::idOf(const VarDecl& variable) {
    const auto [id, isNew] =
        m_ids.try_emplace(variable.getCanonicalDecl(), m_program.firstVariable + m_program.variables.size());
    if (!isNew)
        return id->second;
    QualType type = variable.getMostRecentDecl()->getType();
    const PointerReach reach = reachOf(type);
    Sizes shape;
    for (; const auto* array = variable.getASTContext().getAsConstantArrayType(type); type = array->getElementType())
        shape.insert(shape.begin(), array->getSize().getZExtValue());
    const Space space =
        std::array{Space::Private, Space::Global, Space::Local, Space::Constant}.at(static_cast<std::size_t>(reach));
    m_program.variables.push_back(
        {variable.getNameAsString(), space, m_types.sizeOf(type), shape, m_facts.grainOf(type, reach)});
    return id->second;
}

std::size_t SiteTable::idOfString() {
    m_program.variables.push_back({.space = Space::Constant});
    return m_program.firstVariable + m_program.variables.size() - 1;
}

void SiteTable::addUnchecked(clang::SourceLocation place, std::string why) {
    if (Unchecked unchecked{m_tokens.locate(place), std::move(why)}; !contains(m_program.unchecked, unchecked))
        m_program.unchecked.push_back(std::move(unchecked));
}

std::string SiteTable::finish() {
    m_program.traits.oddities = m_oddSites.size();
    m_program.traits.hotCounters = m_hotCounters.size();
    m_program.traits.knownObjects = m_needsKnownObjects ? std::max<std::size_t>(1, m_knownSlots) : 0;
    m_program.traits.castsPointers = m_facts.castsPointers();
    std::string text = "constant uint kp_odd_sites[] = {";
    for (const std::size_t site : m_oddSites)
        text += fmt::format("{}, ", site);
    text += "0};\nKP_ALWAYS void kp_learn_outer(KP_STATE);\nKP_ALWAYS void kp_finish(KP_STATE) {\n";
    for (std::size_t word = 0; 32 * word < m_oddSites.size(); ++word)
        text += fmt::format("KP_REPORT_ODDITIES({});\n", word);
    for (std::size_t index = 0; index < m_hotCounters.size(); ++index)
        text += fmt::format("KP_FLUSH_HOT({}, {});\n", index, m_hotCounters[index]);
    return text + "kp_end(kp);\n}\n";
}

} // namespace kp
