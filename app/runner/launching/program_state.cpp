#include "runner/launching/program_state.h"

namespace kp {

std::shared_ptr<const Program> ProgramState::programFor(std::shared_ptr<const Program> built, const Plan& plan,
                                                        Run::From from, const Compiler& compiler) {
    if (!plan.hasProgramVariables)
        return built;
    if (from == Run::From::Present && m_present && m_present->result.key == built->result.key)
        return m_present;
    if (m_starts++ == 0)
        return m_present = std::move(built);
    // PoCL keeps the variables with its machine code, which all programs of one text and options in a process share.
    ProgramSource source = built->source;
    source.options.push_back(fmt::format("-DKERNELPAD_START={}", m_starts));
    Program copy = *built;
    const Program fresh = compiler.compile(source);
    if (!fresh.result.succeeded)
        fail(Status::BuildError, "The driver could not build the program again to reset its variables. {}",
             fresh.result.log);
    copy.handle = fresh.handle;
    return m_present = std::make_shared<const Program>(std::move(copy));
}

Messages warningsOnProgramVariables(const Device& device, const Program& program, const Plan& plan) {
    if (!plan.hasProgramVariables || !device.isPocl)
        return {};
    std::size_t launches = 0;
    forEachStep(plan.steps, [&](const StepPlan& step) { launches += step.launch() != nullptr; });
    std::size_t storage = 0;
    clGetProgramBuildInfo(program.handle(), device.handle(), CL_PROGRAM_BUILD_GLOBAL_VARIABLE_TOTAL_SIZE,
                          sizeof storage, &storage, nullptr);
    if (launches < 2 || storage > 0)
        return {};
    return {{Severity::Warning, "This version of PoCL gives each kernel and group size its own copy of program-scope "
                                "variables, so one step may not see what another wrote. Pass the value in a buffer."}};
}

} // namespace kp
