#include "runner/building/compiler.h"

#include "base/lists.h"
#include "base/process.h"
#include "protocol/requests.h"
#include "protocol/wire/encoding.h"
#include "runner/building/build_log.h"
#include "runner/building/header_mirror.h"

namespace kp {
namespace {

/// PoCL's headers put a prefix on the names of built-in functions, and so on a kernel that is named like one.
std::string usersNameOf(const std::string& driversName) {
    constexpr std::string_view prefix = "_cl_";
    if (driversName.starts_with(prefix))
        return driversName.substr(prefix.size());
    return driversName == mainAlias ? "main" : driversName;
}

std::vector<DriverKernel> kernelsOf(cl::Program& program) {
    std::vector<cl::Kernel> kernels;
    if (program.getInfo<CL_PROGRAM_NUM_KERNELS>() > 0)
        program.createKernels(&kernels);
    return mapped(kernels, [](const cl::Kernel& kernel) {
        DriverKernel described{usersNameOf(kernel.getInfo<CL_KERNEL_FUNCTION_NAME>()),
                               Strings(kernel.getInfo<CL_KERNEL_NUM_ARGS>())};
        for (cl_uint index = 0; index < described.argumentTypes.size(); ++index)
            cl::detail::getInfo(&clGetKernelArgInfo, kernel(), index, CL_KERNEL_ARG_TYPE_NAME,
                                &described.argumentTypes[index]);
        return described;
    });
}

std::string optionLineOf(const ProgramSource& source, const Strings& includeOptions) {
    Strings options = optionsWithMainAlias(source);
    append(options, includeOptions);
    options.emplace_back("-cl-kernel-arg-info");
    return join(options, " ");
}

} // namespace

cl::Kernel Program::kernel(const std::string& name) const {
    if (isProbed)
        return {handle, fmt::format("{}{}", probedKernelPrefix, name == "main" ? mainAlias : name).c_str()};
    const Strings names = split(handle.getInfo<CL_PROGRAM_KERNEL_NAMES>(), ';');
    const auto found = std::ranges::find(names, name, usersNameOf);
    return {handle, (found == names.end() ? name : *found).c_str()};
}

Compiler::Compiler(const Device& device) : m_device(device), m_ahead(device) {
    // PoCL preprocesses a source, with all its own headers, before it looks into its cache.
    if (device.isPocl && environment("POCL_KERNEL_CACHE") != "0" && environment("POCL_EXTRA_BUILD_FLAGS").empty())
        m_cache.emplace(cacheFolder() / "programs", device.driverStamp());
}

std::optional<Program> Compiler::load(const ProgramSource& source, const std::string& key) const {
    const Stopwatch stopwatch;
    const std::optional<ProgramCache::Entry> entry = m_cache ? m_cache->find(key) : std::nullopt;
    if (!entry)
        return std::nullopt;
    try {
        Program program{{m_device.context, {m_device.handle}, {{entry->binary.begin(), entry->binary.end()}}},
                        entry->result};
        program.handle.build(optionLineOf(source, {}).c_str());
        program.result.milliseconds = stopwatch.milliseconds();
        return program;
    } catch (const cl::Error&) {
        return std::nullopt;
    }
}

Program Compiler::compile(const ProgramSource& source) const {
    Program program = compileAsGiven(source);
    // PoCL's 2.0 is either missing, or has atomic functions for no memory that can be shared. Its 3.0 is whole.
    if (program.result.succeeded || !m_device.isPocl || languageChosenBy(source.options) != 200)
        return program;
    ProgramSource newer = source;
    std::erase_if(newer.options, [](const std::string& option) { return languageChosenBy({option}).has_value(); });
    newer.options.push_back(optionChoosing(300));
    Program other = compileAsGiven(newer);
    other.result.diagnostics.push_back(
        {Severity::Note, "This driver's OpenCL C 2.0 is incomplete and refused the source, so it was built as 3.0. "
                         "Elsewhere, as in an exported program, give it -cl-std=CL3.0."});
    return other.result.succeeded ? other : program;
}

Program Compiler::compileAsGiven(const ProgramSource& source) const {
    const std::lock_guard lock(m_compiling);
    const HeaderMirror mirror(source);
    const std::string line = optionLineOf(source, mirror.includeOptions());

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
    return program;
}

bool asksForUnevenGroups(const ProgramSource& source) {
    return !contains(source.options, "-cl-uniform-work-group-size") && languageChosenBy(source.options) >= 200;
}

BuildResult Compiler::build(const ProgramSource& source) {
    m_ahead.stop(); // Either its text is old now, or a run follows and needs the cores.
    const std::string key = digest(encode(RunnerRequest(Build{source})));
    if (const auto known = find(key)) {
        BuildResult result = known->result;
        // A request that comes on the heels of the build has been waiting for it.
        result.reused = known->sinceBuilt.milliseconds() > 5;
        return result;
    }
    std::optional<Program> loaded = load(source, key);
    const auto program = std::make_shared<Program>(loaded ? std::move(*loaded) : compile(source));
    program->allowsUnevenGroups = m_device.allowsUnevenGroups && asksForUnevenGroups(source);
    program->result.key = key;
    program->source = source;
    program->sinceBuilt = {};

    constexpr std::size_t programsKept = 32;
    const std::lock_guard lock(m_mutex);
    m_recent.push_front(program);
    m_recent.resize(std::min(m_recent.size(), programsKept));
    return program->result;
}

void Compiler::warmUp(std::shared_mutex& queueUse) {
    // The text must be new, or a driver with a disk cache would not load its compiler.
    const auto now = std::chrono::system_clock::now().time_since_epoch().count();
    const Program program = compile({.main = {"", fmt::format(R"(kernel void probe(global ulong* sides) {{
        if ((get_global_id(0) | get_global_id(1) | get_global_id(2)) == 0)
            for (uint axis = 0; axis < 3; ++axis)
                sides[axis] = min((ulong)get_local_size(axis), {}UL);
    }})",
                                                              now)}});
    if (!program.result.succeeded)
        return;
    // Drivers load their code generator, or set the device up, only for the first launch.
    cl::Kernel probe = program.kernel("probe");
    if (m_device.isPocl) {
        program.handle.getInfo<CL_PROGRAM_BINARY_SIZES>();
        return m_ahead.setProbe(std::move(probe));
    }
    // Beside the user's launch it would spoil the timing, and Oclgrind would abort.
    const std::unique_lock alone(queueUse, std::try_to_lock);
    if (!alone)
        return;
    const cl::Buffer sides(m_device.context, CL_MEM_WRITE_ONLY, 3 * sizeof(cl_ulong));
    probe.setArg(0, sides);
    m_device.queue.enqueueNDRangeKernel(probe, cl::NullRange, 1);
    m_device.queue.finish();
}

void Compiler::compileAhead(const Program& program, const std::vector<LaunchSizes>& launches) {
    m_ahead.start(program.handle, program.result.key, launches);
}

void Compiler::keep(const Strings& keys) {
    for (const std::string& key : keys)
        if (const auto program = find(key); m_cache && program && ProgramCache::isSelfContained(program->source))
            m_cache->offer(program->result, [&] {
                const auto binaries = program->handle.getInfo<CL_PROGRAM_BINARIES>();
                return std::string(binaries.at(0).begin(), binaries.at(0).end());
            });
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
