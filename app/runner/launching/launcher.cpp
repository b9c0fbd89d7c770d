#include "runner/launching/launcher.h"

#include "base/lists.h"

namespace kp {
namespace {

bool varies(const std::vector<Expression>& expressions) {
    return !std::ranges::all_of(expressions, &Expression::isConstant);
}

Sizes sizesOf(std::string_view subject, const std::vector<Expression>& expressions, const Bindings& counters) {
    return within(subject, {}, [&] {
        return mapped(expressions, [&](const Expression& size) { return evaluate(size, counters).asCount(); });
    });
}

cl::Sampler makeSampler(const Device& device, const Sampler& sampler) {
    return {device.context, sampler.normalized, CL_ADDRESS_NONE + static_cast<cl_addressing_mode>(sampler.addressing),
            CL_FILTER_NEAREST + static_cast<cl_filter_mode>(sampler.filter)};
}

} // namespace

cl_int enqueue(const Device& device, const cl::Kernel& kernel, const LaunchSizes& sizes, cl::Event* event) {
    const auto dataOf = [](const Sizes& list) { return list.empty() ? nullptr : list.data(); };
    return clEnqueueNDRangeKernel(device.queue(), kernel(), static_cast<cl_uint>(sizes.global.size()),
                                  dataOf(sizes.offset), dataOf(sizes.global), dataOf(sizes.local), 0, nullptr,
                                  event ? &(*event)() : nullptr);
}

std::string subjectOf(const StepPlan& step) {
    return step.launch() ? "Kernel " + step.launch()->kernel : "Loop";
}

std::vector<LaunchSizes> fixedLaunchesOf(const Device& device, const Program& program, const Plan& plan) {
    std::vector<LaunchSizes> launches;
    forEachStep(plan.steps, [&](const StepPlan& step) {
        if (step.launch())
            launches.push_back(Launcher(device, program, step, plan).sizes());
    });
    std::erase_if(launches, [](const LaunchSizes& sizes) { return sizes.global.empty(); });
    return launches;
}

Launcher::Launcher(const Device& device, const Program& program, const StepPlan& step, const Plan& plan)
    : m_device(device), m_step(step), m_launch(*step.launch()),
      m_kernel(program.kernel(m_launch.kernel)), m_limits{m_launch.requiredGroup, device.info.largestGroup,
                                                          device.info.largestGroupSides, device.info.target.addressBits,
                                                          program.allowsUnevenGroups},
      m_ownLocalMemory(m_kernel.getWorkGroupInfo<CL_KERNEL_LOCAL_MEM_SIZE>(device.handle)),
      m_localBytes(m_launch.arguments.size()), m_choosesGroups(program.isProbed),
      m_sizesVary(varies(m_launch.global) || varies(m_launch.local) || varies(m_launch.offset)) {
    for (cl_uint index = 0; index < m_launch.arguments.size(); ++index)
        bind(index, plan);
    if (!m_sizesVary)
        setSizes({});
}

void Launcher::bind(cl_uint index, const Plan& plan) {
    const Parameter& parameter = m_launch.arguments[index].parameter;
    std::visit(
        Overloaded{[&](const ArgumentPlan::Null&) { m_kernel.setArg(index, sizeof(cl_mem), nullptr); },
                   [&](const ArgumentPlan::Buffer& buffer) {
                       const std::uint64_t size = plan.buffers.at(buffer.index).storage.byteSize();
                       if (parameter.space == Space::Constant && size > m_device.info.constantMemory)
                           fail(Status::Unsupported,
                                "{} takes {}, but this device has {} of constant memory. Declare it global const.",
                                parameter.name, humanBytes(size), humanBytes(m_device.info.constantMemory));
                       m_buffers.push_back({index, buffer.index});
                   },
                   [&](const ArgumentPlan::Local& local) { m_sizesVary |= !local.count.isConstant(); },
                   [&](const ArgumentPlan::Value& value) {
                       ValueArgument argument{index, Layout(parameter.type), Bytes(parameter.type.size)};
                       if (varies(value.fields))
                           m_varyingValues.push_back(std::move(argument));
                       else
                           setValue(argument, {});
                   },
                   [&](const Sampler& sampler) {
                       m_kernel.setArg(index, m_samplers.emplace_back(makeSampler(m_device, sampler)));
                   }},
        m_launch.arguments[index].value);
}

void Launcher::setValue(ValueArgument& argument, const Bindings& counters) {
    const ArgumentPlan& plan = m_launch.arguments[argument.index];
    const std::vector<Expression>& values = std::get<ArgumentPlan::Value>(plan.value).fields;
    within(plan.parameter.name, {}, [&] {
        for (std::size_t lane = 0; lane < values.size(); ++lane) {
            const Field& field = argument.layout.fields().at(lane);
            evaluate(values[lane], counters).store(field.scalar, &argument.bytes[field.offset]);
        }
    });
    m_kernel.setArg(argument.index, argument.bytes.size(), argument.bytes.data());
}

void Launcher::setSizes(const Bindings& counters) {
    m_sizes = {sizesOf("global", m_launch.global, counters), sizesOf("local", m_launch.local, counters),
               sizesOf("offset", m_launch.offset, counters)};
    checkLaunch(m_sizes, m_limits, m_step.id);
    if (m_choosesGroups && m_sizes.local.empty()) {
        // A driver may choose groups of one, in which no barrier can be missed, and verdicts must not depend on it.
        m_sizes.local = std::array{Sizes{64}, Sizes{8, 8}, Sizes{4, 4, 4}}.at(m_sizes.global.size() - 1);
        m_sizes.local = fittingGroup(m_sizes, m_limits);
    }

    // NVIDIA adds a few bytes to what it reports, and still runs a kernel that takes all there is.
    constexpr std::uint64_t unit = 32;
    std::uint64_t total = m_device.info.type == DeviceType::Gpu ? m_ownLocalMemory / unit * unit : m_ownLocalMemory;
    const auto checkLocalMemory = [&](std::uint64_t more) {
        if (more > m_device.info.localMemory || total + more > m_device.info.localMemory)
            fail(Status::Unsupported, "It needs at least {} of local memory, but this device has {}.",
                 humanBytes(std::max(more, total + more)), humanBytes(m_device.info.localMemory));
        total += more;
    };
    checkLocalMemory(0);
    for (cl_uint index = 0; index < m_launch.arguments.size(); ++index) {
        const ArgumentPlan& argument = m_launch.arguments[index];
        if (const auto* local = std::get_if<ArgumentPlan::Local>(&argument.value)) {
            const std::uint64_t size =
                product({sizesOf(argument.parameter.name, {local->count}, counters)[0], argument.parameter.type.size});
            if (size == 0)
                refuse("The local array {} needs at least one element.", argument.parameter.name);
            checkLocalMemory(size);
            m_localBytes[index] = size;
            m_kernel.setArg(index, size, nullptr);
        }
    }
}

void Launcher::launch(Workspace& workspace, const Bindings& counters, cl::Event* event, RunObserver* observer) {
    if (m_sizesVary)
        setSizes(counters);
    for (ValueArgument& argument : m_varyingValues)
        setValue(argument, counters);
    for (BufferArgument& argument : m_buffers) {
        cl_mem memory = workspace.lend(argument.buffer, m_launch.arguments[argument.index].parameter)();
        if (std::exchange(argument.current, memory) != memory)
            m_kernel.setArg(argument.index, sizeof(cl_mem), &memory);
    }
    const cl_int outcome = observer ? observer->launch({m_step, m_sizes, m_localBytes, m_kernel}, event)
                                    : enqueue(m_device, m_kernel, m_sizes, event);
    if (outcome == CL_SUCCESS)
        return;
    // The kernel's own limit only explains a refusal: NVIDIA gives 256 for kernels that run well in groups of 1024.
    LaunchLimits own = m_limits;
    own.largestGroup = m_kernel.getWorkGroupInfo<CL_KERNEL_WORK_GROUP_SIZE>(m_device.handle);
    checkLaunch(m_sizes, own, m_step.id);
    throw failureOf(cl::Error(outcome, "clEnqueueNDRangeKernel"));
}

} // namespace kp
