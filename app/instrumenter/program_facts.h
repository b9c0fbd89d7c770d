#pragma once

#include "instrumenter/builtin_kinds.h"
#include "instrumenter/tokens.h"
#include "instrumenter/types.h"

#include <set>

namespace kp {

/// What must be known of a whole program before any of its functions is written.
class ProgramFacts {
public:
    ProgramFacts(const TypeText& types, const std::vector<const FunctionDecl*>& kernels);

    /// The kernels and all that they call.
    const std::vector<const FunctionDecl*>& functions() const { return m_functions; }
    static std::vector<const FunctionDecl*> calleesOf(const FunctionDecl& function);
    /// The functions that it can come to, itself first.
    std::vector<const FunctionDecl*> reachedFrom(const FunctionDecl& function) const;
    /// The variables outside functions that it names itself, and those that their values point to.
    std::vector<const VarDecl*> outerVariablesOf(const FunctionDecl& function) const;

    /// Whether a barrier, or another call that needs the whole group, lies in it or in what it calls.
    bool meets(const Stmt* node) const { return m_meeting.contains(node); }
    bool meets(const FunctionDecl& function) const { return meets(function.getBody()); }
    /// For a function that goes without probes, and whose barriers are therefore its own affair.
    void leaveAlone(const FunctionDecl& function);
    bool isLeftAlone(const FunctionDecl& function) const { return m_leftAlone.contains(&function); }

    bool isAddressed(const VarDecl& variable) const { return m_addressed.contains(variable.getCanonicalDecl()); }
    /// Whether a pointer to it, or into it, is ever a value.
    bool escapes(const VarDecl& variable) const { return m_escaping.contains(variable.getCanonicalDecl()); }
    /// The bytes of that type that no access in that memory splits.
    std::uint64_t grainOf(QualType type, PointerReach reach) const;
    /// Whether any pointer may be misaligned.
    bool castsPointers() const { return m_castsPointers; }

private:
    void examine(const Stmt* node, const Stmt* parent);
    void noteAddress(const Expr& place, bool escapes);
    void noteCast(const CastExpr& cast);
    bool findMeetings(const Stmt* node);
    void findAllMeetings();

    const TypeText& m_types;
    std::vector<const FunctionDecl*> m_functions;
    std::set<const Stmt*> m_meeting;
    std::set<const FunctionDecl*> m_leftAlone;
    std::set<const VarDecl*> m_addressed;
    std::set<const VarDecl*> m_escaping;
    std::map<PointerReach, std::uint64_t> m_finestCast;
    bool m_castsPointers = false;
};

} // namespace kp
