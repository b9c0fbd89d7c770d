#include "runner/compiler.h"

#include "base/lists.h"
#include "base/stopwatch.h"
#include "protocol/encoding.h"
#include "runner/build_log.h"
#include "runner/header_mirror.h"

namespace kp {
namespace {

std::vector<DriverKernel> kernelsOf(cl::Program& program) {
    std::vector<cl::Kernel> kernels;
    if (program.getInfo<CL_PROGRAM_NUM_KERNELS>() > 0)
        program.createKernels(&kernels);
    return mapped(kernels, [](const cl::Kernel& kernel) {
        DriverKernel described{replacedWord(kernel.getInfo<CL_KERNEL_FUNCTION_NAME>(), mainAlias, "main"),
                               Strings(kernel.getInfo<CL_KERNEL_NUM_ARGS>())};
        for (cl_uint index = 0; index < described.argumentTypes.size(); ++index)
            cl::detail::getInfo(&clGetKernelArgInfo, kernel(), index, CL_KERNEL_ARG_TYPE_NAME,
                                &described.argumentTypes[index]);
        return described;
    });
}

} // namespace

cl::Kernel Program::kernel(const std::string& name) const {
    return {handle, (name == "main" ? std::string(mainAlias) : name).c_str()};
}

Program Compiler::compile(const ProgramSource& source) const {
    const HeaderMirror mirror(source);
    Strings options = optionsWithMainAlias(source);
    append(options, mirror.includeOptions());
    options.emplace_back("-cl-kernel-arg-info");
    const std::string line = join(options, " ");

    const Stopwatch stopwatch;
    Program program{cl::Program(m_device.context, source.main.text.empty() ? " " : source.main.text)};
    const cl_int outcome = clBuildProgram(program.handle(), 1, &m_device.handle(), line.c_str(), nullptr, nullptr);
    BuildResult& result = program.result;
    result.milliseconds = stopwatch.milliseconds();
    result.succeeded = outcome == CL_SUCCESS;
    const std::string log = program.handle.getBuildInfo<CL_PROGRAM_BUILD_LOG>(m_device.handle);
    result.log = trimmed(replacedWord(mirror.withRealPaths(log.substr(0, log.find('\0'))), mainAlias, "main"));
    if (outcome == CL_INVALID_BUILD_OPTIONS)
        refuse("The driver does not accept these options: {}. {} ({})", join(source.options, " "), result.log,
               describe(cl::Error(outcome, "clBuildProgram")));
    if (!result.succeeded && outcome != CL_BUILD_PROGRAM_FAILURE)
        throw cl::Error(outcome, "clBuildProgram");

    result.diagnostics = parseBuildLog(result.log, source);
    if (result.succeeded)
        result.kernels = kernelsOf(program.handle);
    program.allowsUnevenGroups = m_device.allowsUnevenGroups && !contains(options, "-cl-uniform-work-group-size") &&
                                 (contains(options, "-cl-std=CL2.0") || contains(options, "-cl-std=CL3.0"));
    return program;
}

BuildResult Compiler::build(const ProgramSource& source) {
    const std::string key = digest(encode(RunnerRequest(Build{source})));
    if (const auto known = find(key)) {
        BuildResult result = known->result;
        result.reused = true;
        return result;
    }
    const auto program = std::make_shared<Program>(compile(source));
    program->result.key = key;
    program->source = source;

    constexpr std::size_t programsKept = 32;
    const std::lock_guard lock(m_mutex);
    m_recent.push_front(program);
    m_recent.resize(std::min(m_recent.size(), programsKept));
    return program->result;
}

void Compiler::warmUp() {
    // The text must be new, or a driver with a disk cache would not load its compiler.
    const auto now = std::chrono::system_clock::now().time_since_epoch().count();
    compile({.main = {"", fmt::format("kernel void warm(global long* v) {{ v[get_global_id(0)] = {}; }}", now)}});
}

std::shared_ptr<const Program> Compiler::find(const std::string& key) {
    const std::lock_guard lock(m_mutex);
    const auto found = std::ranges::find_if(m_recent, [&](const auto& program) { return program->result.key == key; });
    if (found == m_recent.end())
        return nullptr;
    m_recent.splice(m_recent.begin(), m_recent, found);
    return m_recent.front();
}

} // namespace kp
