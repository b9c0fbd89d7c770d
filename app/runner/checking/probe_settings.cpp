#include "runner/checking/probe_settings.h"

#include "base/lists.h"

namespace kp {
namespace {

constexpr std::string_view runtimeParts[]{
#include "probe_layout.h.inc"
    ,
#include "state.cl.inc"
    ,
#include "objects.cl.inc"
    ,
#include "races.cl.inc"
    ,
#include "touches.cl.inc"
    ,
#include "groups.cl.inc"
};

/// Nothing if a size depends on a counter.
std::optional<std::uint64_t> fixedProductOf(const std::vector<Expression>& sizes) {
    if (!std::ranges::all_of(sizes, &Expression::isConstant))
        return std::nullopt;
    return product(mapped(sizes, [](const Expression& size) { return size.value.asCount(); }));
}

bool areaFitsLocalMemory(const Device& device, const ProbedProgram& program, const LaunchPlan& launch,
                         const ProbeSettings& settings) {
    const ProbedKernel& kernel = *findNamed(program.kernels, launch.kernel);
    constexpr std::uint64_t padding = 128; // Drivers may align each array.
    std::uint64_t total = sizeof(uint) * fixedAreaWords(program) + padding;
    const auto add = [&](std::uint64_t bytes, std::uint64_t grain) {
        bytes = std::min(bytes, device.info.localMemory);
        total += bytes + padding + sizeof(uint) * cellsIn(bytes, grain) * settings.localWords();
    };
    for (std::size_t index = 0; index < launch.arguments.size(); ++index)
        if (const auto* local = std::get_if<ArgumentPlan::Local>(&launch.arguments[index].value))
            add(product({fixedProductOf({local->count}).value_or(device.info.localMemory),
                         launch.arguments[index].parameter.type.size}),
                kernel.grains.at(index));
    for (const std::size_t id : kernel.variables)
        if (const ProbedVariable& variable = program.variables.at(id - program.firstVariable);
            variable.space == Space::Local)
            add(variable.byteSize(), variable.grain);
    return total <= device.info.localMemory;
}

} // namespace

std::uint64_t fixedAreaWords(const ProbedProgram& program) {
    return KP_BALLOT_WORDS + 2 * program.counters.size();
}

std::uint64_t cellsIn(std::uint64_t bytes, std::uint64_t grain) {
    return (bytes + grain - 1) / grain;
}

ProbeSettings settingsFor(const Device& device, const ProbedProgram& program, const Plan& plan, bool comparesValues) {
    constexpr std::ptrdiff_t mostInlinedAccesses = 48;
    const ProbeTraits& traits = program.traits;
    const auto isAccess = [](const ProbeSite& site) { return site.kind <= ProbeSite::Kind::Atomic; };
    ProbeSettings settings{.inlines = std::ranges::count_if(program.sites, isAccess) <= mostInlinedAccesses,
                           .areaIsLocal = true,
                           .takesTurns = device.isPocl,
                           // PoCL's sub-group functions hold barriers, so it must see that all come to them.
                           .hidesUniformity = device.isPocl && !containsText(program.text, "sub_group_"),
                           .hasGroupWord = traits.fencesGlobal || traits.hasCopies || traits.hasSubGroupBarriers,
                           .hasSubGroups = traits.hasSubGroupBarriers,
                           .comparesValues = comparesValues};
    forEachStep(plan.steps, [&](const StepPlan& step) {
        const LaunchPlan* launch = step.launch();
        if (!launch)
            return;
        settings.areaIsLocal &= areaFitsLocalMemory(device, program, *launch, settings);
        settings.hasGroupWord |= fixedProductOf(launch->global).value_or(UINT64_MAX) >> KP_STAMP_BITS != 0;
        settings.needsFewRegisters |= device.info.target.has("cl_nv_compiler_options") &&
                                      fixedProductOf(launch->local).value_or(UINT64_MAX) > 256;
    });
    return settings;
}

ProgramSource sourceFor(const ProbedProgram& program, const ProbeSettings& settings) {
    const ProbeTraits& traits = program.traits;
    ProgramSource source{.main = {"/probed.cl"}, .options = program.options};
    const auto define = [&](const char* name, std::size_t value) {
        source.main.text += fmt::format("#define KP_{} {}\n", name, value);
    };
    define("INLINES", settings.inlines);
    define("AREA_IS_LOCAL", settings.areaIsLocal);
    define("TAKES_TURNS", settings.takesTurns);
    define("HIDES_UNIFORMITY", settings.hidesUniformity);
    define("GROUP_WORD", settings.hasGroupWord);
    define("SUB_GROUPS", settings.hasSubGroups);
    define("VALUES", settings.comparesValues);
    define("ODDITIES", traits.oddities);
    define("HOT_COUNTERS", traits.hotCounters);
    define("COUNTERS", 2 * program.counters.size());
    define("KNOWN_OBJECTS", traits.knownObjects);
    define("CASTS_POINTERS", traits.castsPointers);
    define("COPIES", traits.hasCopies);
    for (const std::string_view part : runtimeParts)
        source.main.text += part;
    source.main.text += program.text;
    if (settings.needsFewRegisters) // Or the probes would leave too few for a group of 1024.
        source.options.emplace_back("-cl-nv-maxrregcount=64");
    return source;
}

} // namespace kp
