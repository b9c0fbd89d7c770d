#include "language/availability.h"

#include "base/lists.h"
#include "protocol/source.h"

#include <functional>
#include <regex>

namespace kp {
namespace {

/// What the names of one family need.
struct Requirement {
    std::string_view names; ///< A regular expression.
    int language;
    std::string_view anyOf; ///< Extensions, or features of OpenCL C 3.0.
};

constexpr std::string_view subGroups = "cl_khr_subgroups __opencl_c_subgroups cl_intel_subgroups";

/// The first that matches counts.
constexpr Requirement requirements[]{
    {"work_group_(all|any|broadcast|(reduce|scan_(in|ex)clusive)_(add|min|max))", 200,
     "__opencl_c_work_group_collective_functions"},
    {"work_group_barrier|get_enqueued_local_size|get_(global|local)_linear_id|ctz", 200, ""},
    {"atomic_(u?int|u?long|float|double|flag|size_t|ptrdiff_t|u?intptr_t|init|work_item_fence)", 200, ""},
    {"atomic_(load|store|exchange|compare_exchange_(strong|weak)|fetch_[a-z]+|flag_(test_and_set|clear))_explicit", 200,
     ""},
    {"atomic_(load|store|exchange|compare_exchange_(strong|weak)|fetch_[a-z]+|flag_(test_and_set|clear))|"
     "memory_order_seq_cst",
     200, "__opencl_c_atomic_order_seq_cst"},
    {"memory_scope_all_(svm_)?devices", 200, "__opencl_c_atomic_scope_all_devices"},
    {"memory_order(_(relaxed|acquire|release|acq_rel))?|memory_scope(_(work_item|work_group|device))?", 200, ""},
    {"to_(global|local|private)|get_fence", 200, "__opencl_c_generic_address_space"},
    {"(reserve_|commit_)?(read|write)_pipe", 200, "__opencl_c_pipes"},
    {"enqueue_(kernel|marker)|get_default_queue|ndrange_([123]D|t)|queue_t", 200, "__opencl_c_device_enqueue"},
    {"sub_group_shuffle(_xor)?", 200, "cl_khr_subgroup_shuffle"},
    {"sub_group_shuffle_(up|down)", 200, "cl_khr_subgroup_shuffle_relative"},
    {"sub_group_((inverse_)?ballot.*|non_uniform_broadcast|broadcast_first)|get_sub_group_(eq|[gl][et])_mask", 200,
     "cl_khr_subgroup_ballot"},
    {"sub_group_(elect|non_uniform_(all|any|all_equal))", 200, "cl_khr_subgroup_non_uniform_vote"},
    {"sub_group_non_uniform_(reduce|scan)_.*", 200, "cl_khr_subgroup_non_uniform_arithmetic"},
    {"sub_group_clustered_reduce_.*", 200, "cl_khr_subgroup_clustered_reduce"},
    {"sub_group_(clustered_)?rotate", 200, "cl_khr_subgroup_rotate"},
    {"sub_group_(barrier|all|any|broadcast|(reduce|scan_(in|ex)clusive)_(add|min|max))|"
     "get_(max_)?sub_group_(size|id|local_id)|get_(enqueued_)?num_sub_groups|memory_scope_sub_group",
     200, subGroups},
    {"bitfield_(insert|extract_(un)?signed)|bit_reverse", 100, "cl_khr_extended_bit_ops"},
    {"dot_(acc_sat|4x8packed_).*", 100, "cl_khr_integer_dot_product"},
    {"intel_sub_group_block_(read|write)_us[0-9]*", 100, "cl_intel_subgroups_short"},
    {"intel_sub_group_block_(read|write)_uc[0-9]*", 100, "cl_intel_subgroups_char"},
    {"intel_sub_group_block_(read|write)_ul[0-9]*", 100, "cl_intel_subgroups_long"},
    {"intel_sub_group_(shuffle|block_).*", 100, "cl_intel_subgroups"},
    {"amd_(bitalign|bytealign|lerp|pack|sad|sad4|sadhi|unpack[0-3])", 100, "cl_amd_media_ops"},
    {"amd_(bfe|bfm|max3|median3|min3|mqsad|msad|qsad|sadd|sadw)", 100, "cl_amd_media_ops2"},
    {"arm_dot", 100, "cl_arm_integer_dot_product_int8"}};

const Requirement* requirementOf(std::string_view name) {
    constexpr std::size_t longestName = 64;
    static const auto patterns =
        mapped(requirements, [](const Requirement& each) { return std::regex(each.names.begin(), each.names.end()); });
    for (std::size_t index = 0; index < patterns.size() && name.size() <= longestName; ++index)
        if (std::regex_match(name.begin(), name.end(), patterns[index]))
            return &requirements[index];
    return nullptr;
}

bool isOffered(const Requirement& requirement, const Target& target) {
    // The features of 3.0 are the parts of 2.0 that it made optional.
    const bool isPartOfTwo = target.version < 300 && requirement.anyOf.starts_with("__opencl_c_");
    return requirement.anyOf.empty() || isPartOfTwo ||
           std::ranges::any_of(splitWords(requirement.anyOf),
                               [&](const std::string& name) { return target.has(name); });
}

Absence lackOf(std::string_view name, const Requirement& requirement) {
    return {Absence::Cause::DeviceLacksIt,
            fmt::format("This device lacks {}: it does not have {}.", name, splitWords(requirement.anyOf).front())};
}

/// "clamp" from "_Z5clampiii" and "_Z9_cl_clampiii".
std::string unmangled(const std::string& symbol) {
    if (!symbol.starts_with("_Z"))
        return symbol;
    const std::size_t start = std::min(symbol.find_first_not_of("0123456789", 2), symbol.size());
    const std::string name = symbol.substr(start, parseCount(symbol.substr(2, start - 2)).value_or(0));
    return name.starts_with("_cl_") ? name.substr(4) : name;
}

} // namespace

std::string undeclaredNameIn(std::string_view message) {
    for (const std::string_view start : {"use of undeclared identifier '", "unknown type name '",
                                         "implicit declaration of function '", "call to undeclared function '"})
        if (message.starts_with(start))
            return unmangled(split(message, '\'').at(1));
    return {};
}

std::optional<Absence> absenceOf(std::string_view name, const Target& target, const Strings& options) {
    const Requirement* requirement = name.empty() ? nullptr : requirementOf(name);
    if (!requirement)
        return std::nullopt;
    if (!isOffered(*requirement, target))
        return lackOf(name, *requirement);
    const int language = languageChosenBy(options).value_or(target.defaultLanguage);
    if (language >= requirement->language)
        return std::nullopt;
    if (target.newestLanguage < requirement->language)
        return Absence{Absence::Cause::DeviceLacksIt,
                       fmt::format("This device lacks {}: that needs OpenCL C {}, and it has only {}.", name,
                                   versionText(requirement->language), versionText(target.newestLanguage))};
    return Absence{Absence::Cause::OlderLanguage,
                   fmt::format("{} is not in OpenCL C {}, which the source is built as. Put {} in the build options.",
                               name, versionText(language), optionChoosing(target.newestLanguage))};
}

std::optional<Absence> absenceInLinkLog(std::string_view log, const Target& target) {
    for (std::string& word : splitWords(log)) {
        std::erase_if(word, std::not_fn(isWordCharacter));
        const std::string name = unmangled(word);
        if (const Requirement* requirement = name == word ? nullptr : requirementOf(name);
            requirement && !isOffered(*requirement, target))
            return lackOf(name, *requirement);
    }
    return std::nullopt;
}

bool explainAbsences(Messages& diagnostics, const Target& target, const Strings& options) {
    bool deviceLacksOne = false;
    for (Message& message : diagnostics) {
        const std::string name = undeclaredNameIn(message.text);
        const std::optional<Absence> absence = absenceOf(name, target, options);
        if (!absence || message.severity != Severity::Error)
            continue;
        deviceLacksOne |= absence->cause == Absence::Cause::DeviceLacksIt;
        message.text = fmt::format("{}. {}", message.text.substr(0, message.text.find(';')), absence->explanation);
        message.fixes.clear();
    }
    return deviceLacksOne;
}

} // namespace kp
