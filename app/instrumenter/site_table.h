#pragma once

#include "instrumenter/program_facts.h"
#include "protocol/probes.h"

namespace kp {

/// Numbers the sites, the counters and the objects of a probed program as its functions are written.
class SiteTable {
public:
    SiteTable(const Tokens& tokens, const TypeText& types, const ProgramFacts& facts, std::size_t firstVariable);

    ProbedProgram& program() { return m_program; }

    std::size_t addSite(const Stmt& node, ProbeSite::Kind kind, std::string subject = {}, std::uint64_t bound = 0);
    /// A site that has a bit in each work-item; it returns the bit. Those that a user could not tell apart share one.
    std::size_t addOddity(const Stmt& node, ProbeSite::Kind kind, const std::string& subject);
    /// Where a line's loads are counted; its stores follow.
    std::size_t counterOf(const Stmt& node, bool isLocal);
    /// A work-item's own count for that counter, while there are any left.
    std::optional<std::size_t> hotCounterOf(std::size_t counter);
    std::size_t idOf(const VarDecl& variable);
    std::size_t idOfString();
    /// Among the objects that a pointer from memory can be looked up in.
    std::size_t newKnownSlot() { return m_knownSlots++; }
    void needKnownObjects() { m_needsKnownObjects = true; }
    void addUnchecked(clang::SourceLocation place, std::string why);

    /// Completes the program's figures, and gives the text that must stand before its functions.
    std::string finish();

private:
    const Tokens& m_tokens;
    const TypeText& m_types;
    const ProgramFacts& m_facts;
    ProbedProgram m_program;
    std::vector<std::size_t> m_oddSites;
    std::vector<std::size_t> m_hotCounters;
    std::map<std::pair<Location, bool>, std::size_t> m_counters;
    std::map<const VarDecl*, std::size_t> m_ids;
    std::size_t m_knownSlots = 0;
    bool m_needsKnownObjects = false;
};

} // namespace kp
