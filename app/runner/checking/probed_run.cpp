#include "runner/checking/probed_run.h"

#include "base/lists.h"
#include "runner/checking/group_slices.h"

#include <bit>

namespace kp {
namespace {

constexpr uint findingsKept = 1 << 16;
constexpr uint touchesKept = 1 << 19;

uint bitsOf(const Sampler& sampler) {
    return (sampler.normalized ? KP_NORMALIZED : 0) | 2 * static_cast<uint>(sampler.addressing) |
           (sampler.filter == Filter::Linear ? KP_LINEAR : 0);
}

const ArgumentPlan::Buffer* bufferOf(const ArgumentPlan& argument) {
    return std::get_if<ArgumentPlan::Buffer>(&argument.value);
}

} // namespace

ProbedRun::ProbedRun(const Device& device, const ProbedProgram& program, const Plan& plan,
                     const ProbeSettings& settings, Options options)
    : m_device(device), m_program(program), m_plan(plan), m_settings(settings), m_options(std::move(options)),
      m_shadows(device, program, plan, settings, m_options.shadows),
      m_record(device, program, settings, isReplay() ? touchesKept : findingsKept) {
    forEachStep(plan.steps, [this](const StepPlan& step) { m_launchPlans[step.id] = step.launch(); });
}

ProbedRun::UnderWay ProbedRun::underWay() const {
    const std::lock_guard lock(m_mutex);
    return m_underWay;
}

kp_header ProbedRun::headerFor(const ProbedLaunch& launch) const {
    kp_header header = m_record.header();
    const LaunchSizes& sizes = launch.sizes;
    const Sizes groups = launch.groups();
    if (product(groups) > UINT32_MAX)
        fail(Status::Unsupported, "Check can follow {} groups in one launch at most.", UINT32_MAX);
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const auto along = [axis](const Sizes& list, std::uint64_t beyond) {
            return axis < list.size() ? list[axis] : beyond;
        };
        header.globalSize[axis] = along(sizes.global, 1);
        header.globalOffset[axis] = along(sizes.offset, 0);
        header.localSize[axis] = static_cast<uint>(along(sizes.local, 1));
        header.groups[axis] = static_cast<uint>(along(groups, 1));
    }
    constexpr uint bitsOfEvent = 5;
    header.ownerBits =
        std::max<uint>(bitsOfEvent, std::bit_width(product(sizes.local) - 1)) + m_program.traits.hasCopies;
    header.areaWords = static_cast<uint>(fixedAreaWords(m_program));
    header.isReplay = isReplay();
    return header;
}

kp_description ProbedRun::describeBuffer(const ProbedLaunch& launch, std::size_t argument) const {
    const std::vector<ArgumentPlan>& arguments = launch.launch->arguments;
    const std::size_t buffer = bufferOf(arguments[argument])->index;
    const Storage& storage = m_plan.buffers[buffer].storage;
    const Shadows::Shadow& shadow = m_shadows.of(buffer);
    kp_description description{
        .size = storage.count() * elementSizeOf(storage), .cellsAt = shadow.cellsAt(), .id = KP_NOTHING};
    bool isWritten = m_options.shadows == Shadows::Extent::AllBuffers;
    for (uint other = 0; other < arguments.size(); ++other)
        if (bufferOf(arguments[other]) && bufferOf(arguments[other])->index == buffer) {
            description.id = std::min(description.id, other);
            isWritten |= arguments[other].parameter.isWritten;
        }
    description.flags = std::countr_zero(shadow.grain) |
                        (contains(storage.flags, MemoryFlag::WriteOnly) ? KP_NO_READS : 0) |
                        (contains(storage.flags, MemoryFlag::ReadOnly) ? KP_NO_WRITES : 0);
    if (arguments[argument].parameter.space == Space::Constant) {
        description.flags |= KP_CONSTANT;
        return description;
    }
    description.flags |= KP_GLOBAL;
    if (isReplay() || shadow.lacksRoom)
        return description;
    if (shadow.buffer() && (isWritten || shadow.lacksInit))
        description.flags |= KP_MARKED | (shadow.lacksInit ? KP_NO_INIT : 0);
    if (!isWritten)
        description.flags |= KP_INPUT;
    else if (!m_program.traits.hidesBarriers)
        description.flags |= KP_SHADOWED;
    return description;
}

std::vector<kp_description> ProbedRun::describe(const ProbedLaunch& launch, kp_header& header) const {
    const ProbedKernel& kernel = *findNamed(m_program.kernels, launch.launch->kernel);
    const uint shadowed = isReplay() || m_program.traits.hidesBarriers ? 0 : KP_SHADOWED;
    std::vector<kp_description> descriptions(m_program.firstVariable + m_program.variables.size());
    const auto describeLocal = [&](std::size_t id, std::uint64_t bytes, std::uint64_t grain) {
        descriptions[id] = {
            .size = bytes, .cellsAt = header.areaWords, .id = static_cast<uint>(id), .flags = KP_LOCAL | shadowed};
        header.areaWords += shadowed ? static_cast<uint>(cellsIn(bytes, grain) * m_settings.localWords()) : 0;
    };
    std::set<std::size_t> cleared;
    for (std::size_t index = 0; index < launch.launch->arguments.size(); ++index) {
        const ArgumentPlan& argument = launch.launch->arguments[index];
        descriptions[index].id = KP_NOTHING;
        if (const auto* sampler = std::get_if<Sampler>(&argument.value))
            descriptions[index].size = bitsOf(*sampler);
        else if (argument.parameter.space == Space::Local)
            describeLocal(index, launch.localBytes[index], kernel.grains.at(index));
        else if (bufferOf(argument))
            descriptions[index] = describeBuffer(launch, index);
        if (bufferOf(argument) && descriptions[index].flags & KP_SHADOWED &&
            cleared.insert(bufferOf(argument)->index).second)
            m_shadows.clearCells(bufferOf(argument)->index);
    }
    for (const std::size_t id : kernel.variables) {
        const ProbedVariable& variable = m_program.variables.at(id - m_program.firstVariable);
        if (variable.space == Space::Local)
            describeLocal(id, variable.byteSize(), variable.grain);
        else
            descriptions[id] = {.size = variable.byteSize(),
                                .cellsAt = m_record.cellsOf(id),
                                .id = static_cast<uint>(id),
                                .flags = KP_GLOBAL | shadowed | std::countr_zero(variable.grain)};
    }
    return descriptions;
}

cl_uint ProbedRun::setArguments(const ReadyLaunch& ready, const kp_header& header, std::uint64_t& mostGroups) {
    const std::vector<ArgumentPlan>& arguments = ready.step.launch()->arguments;
    auto next = static_cast<cl_uint>(arguments.size());
    for (const ArgumentPlan& argument : arguments)
        if (argument.parameter.space == Space::Global || argument.parameter.space == Space::Image) {
            const bool hasShadow = bufferOf(argument) && m_shadows.of(bufferOf(argument)->index).buffer();
            ready.kernel.setArg(next++, hasShadow ? m_shadows.of(bufferOf(argument)->index).buffer : m_record.buffer());
        }
    ready.kernel.setArg(next++, m_record.buffer());
    const std::uint64_t areaBytes = header.areaWords * sizeof(uint);
    if (m_settings.areaIsLocal) {
        ready.kernel.setArg(next++, areaBytes, nullptr);
        return next;
    }
    constexpr std::uint64_t usualAreasBytes = 128 << 20;
    if (!m_program.traits.needsWholeLaunch)
        mostGroups = std::clamp<std::uint64_t>(usualAreasBytes / areaBytes, 1, mostGroups);
    if (!m_areas() || m_areas.getInfo<CL_MEM_SIZE>() < mostGroups * areaBytes)
        m_areas = cl::Buffer(m_device.context, CL_MEM_READ_WRITE, mostGroups * areaBytes);
    ready.kernel.setArg(next++, m_areas);
    return next;
}

cl_int ProbedRun::launchInSlices(const ReadyLaunch& ready, const ProbedLaunch& launch, const kp_header& header,
                                 cl::Event* event) {
    const Sizes groups = launch.groups();
    const std::uint64_t total = product(groups);
    std::uint64_t mostGroups = total;
    const cl_uint firstGroupArgument = setArguments(ready, header, mostGroups);
    const bool isWhole = m_program.traits.needsWholeLaunch;
    const bool skips = m_options.isQuick && total > 2 && !isWhole;
    m_hasSkippedGroups |= skips;
    m_hasUnevenGroups |= total * product(launch.sizes.local) != product(launch.sizes.global);
    // Slices show progress, and spare a GPU's watchdog. They grow until each takes a while.
    constexpr double sliceMilliseconds = 40;
    const std::uint64_t fillingGroups = 32 * m_device.handle.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>();
    std::uint64_t& wanted = m_sliceGroups.try_emplace(ready.step.id, fillingGroups).first->second;
    const auto tell = [&](std::uint64_t done) {
        const std::lock_guard lock(m_mutex);
        m_underWay = {launch, skips ? std::min<std::uint64_t>(done, 1) : done, skips ? 2 : total};
    };
    for (std::uint64_t done = 0; done < total;) {
        tell(done);
        const GroupSlice slice = isWhole
                                     ? GroupSlice{{}, launch.sizes, total}
                                     : sliceOf(launch.sizes, groups, done, skips ? 1 : std::min(wanted, mostGroups));
        ready.kernel.setArg(firstGroupArgument, slice.firstGroup);
        const Stopwatch stopwatch;
        if (const cl_int outcome = enqueue(m_device, ready.kernel, slice.sizes, event); outcome != CL_SUCCESS)
            return outcome;
        done = skips && done == 0 ? total - 1 : done + slice.groups;
        if (done == total)
            break;
        m_device.queue.finish();
        if (stopwatch.milliseconds() < sliceMilliseconds)
            wanted = std::min(4 * wanted, 4 * total);
    }
    return CL_SUCCESS;
}

cl_int ProbedRun::launch(const ReadyLaunch& ready, cl::Event* event) {
    const ProbedLaunch launch{&m_program,   &m_plan,     m_launchPlans.at(ready.step.id),
                              m_launches++, ready.sizes, ready.localBytes};
    kp_header header = headerFor(launch);
    std::vector<kp_description> descriptions = describe(launch, header);
    m_options.aim(launch, header, descriptions);
    m_record.beginLaunch(header, descriptions);
    const cl_int outcome = launchInSlices(ready, launch, header, event);
    if (outcome != CL_SUCCESS)
        return outcome;
    const LaunchLog log = m_record.endLaunch();
    {
        const std::lock_guard lock(m_mutex);
        m_underWay.groupsDone = m_underWay.groups;
    }
    m_options.take(launch, log);
    return outcome;
}

} // namespace kp
