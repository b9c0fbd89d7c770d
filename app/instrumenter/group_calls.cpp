#include "base/lists.h"
#include "instrumenter/function_writer.h"

namespace kp {

void FunctionWriter::barrier(const CallExpr& call) {
    constexpr std::uint64_t clangsGlobalFence = 2;
    Expr::EvalResult fences;
    const Expr& flags = *call.getArg(0);
    m_sites.program().traits.fencesGlobal |=
        !flags.EvaluateAsInt(fences, m_context) || fences.Val.getInt().getLimitedValue() & clangsGlobalFence;
    const std::vector<Operand> arguments = argumentsOf(call);
    m_code.together("kp_barrier(kp, {}, kp_on, {});", m_sites.addSite(call, Kind::Barrier), arguments[0].text);
}

void FunctionWriter::subGroupBarrier(const CallExpr& call) {
    m_sites.program().traits.hasSubGroupBarriers = true;
    const std::vector<Operand> arguments = argumentsOf(call);
    emitCall(call, "sub_group_barrier", arguments);
    m_code.line("kp_pass_sub_group_barrier(kp, {});", arguments[0].text);
}

Operand FunctionWriter::collective(const CallExpr& call, const std::string& name) {
    const std::string arguments = join(mapped(argumentsOf(call), std::mem_fn(&Operand::text)), ", ");
    Operand result{temporary(call.getType())};
    m_code.together("kp_meet(kp, {}, kp_on);\n{} = {}({});", m_sites.addSite(call, Kind::Collective, name), result.text,
                    name, arguments);
    return result;
}

/// The work-items share the elements out, and copy them at once.
Operand FunctionWriter::groupCopy(const CallExpr& call) {
    m_sites.program().traits.hasCopies = true;
    std::vector<Operand> arguments = argumentsOf(call);
    const std::string hash = temporary("uint");
    for (unsigned index = 0; index < arguments.size(); ++index) {
        const Operand& argument = arguments[index] = kept(arguments[index], givenTypeOf(call, index));
        m_code.line("{0} = KP_MIX({0}, {1});", hash,
                    index < 2 ? fmt::format("(size_t){} - {}.base", argument.text, argument.origin) : argument.text);
    }
    const std::string haveAllCome = temporary("bool");
    m_code.together("{} = kp_meet_alike(kp, {}, kp_on, {});", haveAllCome, m_sites.addSite(call, Kind::Copy), hash);

    Operand event{temporary("kp_event")};
    const std::string element = temporary("size_t");
    const auto elementOf = [&](unsigned side) {
        const QualType type = givenTypeOf(call, side);
        const bool isStrided = arguments.size() == 5 && reachOf(type->getPointeeType()) != PointerReach::Local;
        return pointee(arguments[side], type, isStrided ? element + " * " + arguments[3].text : element);
    };
    m_code.line("{} = kp_begin_copy(kp, {}, {});", event.text, m_sites.addSite(call, Kind::UnwaitedCopy),
                arguments.back().text);
    m_code.line("for ({0} = kp->member; {1} && {0} < {2} && !kp_gives_up(kp); {0} += kp_members()) {{", element,
                haveAllCome, arguments[2].text);
    const std::string copied = loadThrough(elementOf(1), call, event.text);
    storeThrough(elementOf(0), copied, call, event.text);
    m_code.line("}}");
    return event;
}

void FunctionWriter::waitForCopies(const CallExpr& call) {
    m_sites.program().traits.hasCopies = true;
    const std::vector<Operand> arguments = argumentsOf(call);
    const std::size_t site = m_sites.addSite(call, Kind::Wait);
    const std::string hash = temporary("uint");
    const std::string index = temporary("int");
    const auto forEachEvent = [&](const std::function<void(const std::string&)>& write) {
        m_code.line("for ({0} = 0; {0} < {1}; ++{0}) {{", index, arguments[0].text);
        write(loadThrough(pointee(arguments[1], givenTypeOf(call, 1), index), call));
        m_code.line("}}");
    };
    forEachEvent([&](const std::string& event) { m_code.line("{0} = KP_MIX({0}, {1});", hash, event); });
    m_code.together("kp_meet_alike(kp, {}, kp_on, {});", site, hash);
    forEachEvent([&](const std::string& event) { m_code.line("kp_end_copy(kp, {}, {});", site, event); });
}

} // namespace kp
