#include "language/dialect.h"

#include "base/lists.h"
#include "language/availability.h"

#include <array>

namespace kp {
namespace {

/// The names of a vendor's functions begin with these, and those of its extensions with "cl_" and these.
constexpr std::array<std::string_view, 4> vendorPrefixes{"intel_", "amd_", "arm_", "qcom_"};

/// Options that only steer code generation mean nothing here, and a vendor's own would be errors.
bool changesMeaning(const std::string& option) {
    return option.starts_with("-D") || option.starts_with("-U") ||
           (option.starts_with("-cl-std=") && containsText(option, "++")) ||
           contains(std::array{"-w", "-cl-fast-relaxed-math", "-cl-single-precision-constant"}, option);
}

/// Clang gives those that it does not know no macro, and its built-in functions go by the macros.
Strings extensionsOf(const Target& target, int language) {
    Strings names = target.extensions;
    if (contains(names, "all"))
        append(names, splitWords("__opencl_c_work_group_collective_functions __opencl_c_atomic_scope_device "
                                 "__opencl_c_atomic_scope_all_devices cl_khr_subgroup_extended_types "
                                 "cl_khr_subgroup_non_uniform_vote cl_khr_subgroup_non_uniform_arithmetic "
                                 "cl_khr_subgroup_ballot cl_khr_subgroup_shuffle cl_khr_subgroup_shuffle_relative "
                                 "cl_khr_subgroup_clustered_reduce cl_khr_subgroup_rotate cl_khr_extended_bit_ops "
                                 "cl_intel_subgroups_char cl_intel_subgroups_long"));
    // Clang insists that an extension and its twin among the features agree.
    for (const std::string twin : {"fp64", "3d_image_writes"})
        if (target.has("cl_khr_" + twin) || target.has("__opencl_c_" + twin))
            append(names, {"cl_khr_" + twin, "__opencl_c_" + twin});
    if (target.images)
        names.emplace_back("__opencl_c_images");
    std::erase_if(names, [&](const std::string& name) {
        const bool isTooNew = language < 200 && (name.starts_with("__opencl_c_") || name == "cl_khr_subgroups");
        return !isIdentifier(name) || isTooNew || (!target.images && containsText(name, "image"));
    });
    return names;
}

bool hasExtensionsOf(std::string_view vendor, const Target& target) {
    return std::ranges::any_of(target.extensions, [&](const std::string& name) {
        return name == "all" || name.starts_with(fmt::format("cl_{}", vendor));
    });
}

/// Only Clang's full header has the vendors' functions, and it takes ten times as long to read as a small source.
bool mayCallVendorFunctions(const ProgramSource& source, const Target& target) {
    return std::ranges::any_of(vendorPrefixes, [&](std::string_view vendor) {
        const auto beginsWord = [&](std::string_view text) {
            for (std::size_t at = text.find(vendor); at != std::string_view::npos; at = text.find(vendor, at + 1))
                if (at == 0 || !isWordCharacter(text[at - 1]))
                    return true;
            return false;
        };
        return hasExtensionsOf(vendor, target) &&
               (beginsWord(source.main.text) || std::ranges::any_of(source.options, beginsWord) ||
                std::ranges::any_of(source.headers, beginsWord, &SourceText::text));
    });
}

} // namespace

bool isUsersFile(const std::string& path) {
    return !path.empty() && !path.ends_with("/opencl-c-base.h") && !path.ends_with("/opencl-c.h") &&
           !path.ends_with("/opencl-c-vendors.h");
}

const SourceText& vendorBuiltinsHeader() {
    static const SourceText header{
        CLANG_HEADER_DIR "/opencl-c-vendors.h",
#include "vendor_builtins.h.inc"
    };
    return header;
}

Strings clangArgumentsFor(const ProgramSource& source, const Target& target) {
    constexpr int newestForClang = 300;
    const int language = std::min(languageChosenBy(source.options).value_or(target.defaultLanguage), newestForClang);
    const Strings extensions = extensionsOf(target, language);
    Strings arguments{"-x",
                      "cl",
                      optionChoosing(language),
                      "-fspell-checking",
                      "-target",
                      target.addressBits == 32 ? "spir" : "spir64",
                      "-U__SPIR__",
                      "-U__IMAGE_SUPPORT__",
                      "-isystem",
                      CLANG_HEADER_DIR,
                      "-Xclang",
                      "-cl-ext=-all,+" + join(extensions, ",+"),
                      fmt::format("-D__OPENCL_VERSION__={}", target.version)};
    for (const std::string& name : extensions)
        if (name != "all")
            arguments.push_back("-D" + name);
    if (target.images)
        arguments.emplace_back("-D__IMAGE_SUPPORT__=1");
    if (mayCallVendorFunctions(source, target))
        append(arguments, {"-include", vendorBuiltinsHeader().path});
    for (const std::string& folder : source.includeFolders)
        arguments.push_back("-I" + folder);
    std::ranges::copy_if(optionsWithMainAlias(source), std::back_inserter(arguments), changesMeaning);
    return arguments;
}

void fitToTarget(Messages& diagnostics, const ProgramSource& source, const Target& target) {
    std::erase_if(diagnostics, [&](const Message& message) {
        const bool isOfPragma = message.text.starts_with("OpenCL extension '") ||
                                message.text.starts_with("unsupported OpenCL extension '");
        return isOfPragma && contains(target.extensions, split(message.text, '\'').at(1));
    });
    for (Message& message : diagnostics) {
        const std::string name = undeclaredNameIn(message.text);
        const auto isVendors = [&](std::string_view vendor) {
            return name.starts_with(vendor) && hasExtensionsOf(vendor, target);
        };
        if (std::ranges::any_of(vendorPrefixes, isVendors) && !absenceOf(name, target, source.options))
            message = {Severity::Warning,
                       fmt::format("Clang does not know {}, but the device's driver may.", name),
                       message.where,
                       {},
                       {},
                       message.start,
                       message.end};
    }
    explainAbsences(diagnostics, target, source.options);
}

} // namespace kp
