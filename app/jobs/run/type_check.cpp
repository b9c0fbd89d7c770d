#include "jobs/run/type_check.h"

#include "base/lists.h"
#include "setup/program_source.h"

#include <fstream>
#include <set>

namespace kp {
namespace {

/// Where the language has atomic types, each counts as the type that it holds.
constexpr std::string_view typeTests = R"(

#define kernelpad_is(value, type) __builtin_types_compatible_p(__typeof__(value), type)
#if __OPENCL_C_VERSION__ >= 200
#define kernelpad_holds4(value, type) (kernelpad_is(value, type) || kernelpad_is(value, atomic_##type))
#else
#define kernelpad_holds4 kernelpad_is
#endif
#if __OPENCL_C_VERSION__ >= 200 && defined(cl_khr_int64_base_atomics) && defined(cl_khr_int64_extended_atomics)
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#pragma OPENCL EXTENSION cl_khr_int64_extended_atomics : enable
#define kernelpad_holds8 kernelpad_holds4
#else
#define kernelpad_holds8 kernelpad_is
#endif
)";

std::string hasType(const std::string& value, const Type& type) {
    const bool mayBeAtomic = type.kind != Type::Kind::Vector && type.size >= 4;
    return fmt::format("{}({}, {})", mayBeAtomic ? fmt::format("kernelpad_holds{}", type.size) : "kernelpad_is", value,
                       vectorType(type.scalar, type.count).name);
}

/// Constant expressions that hold if `value`, an lvalue at `offset` inside the root, has the type `type`.
void addConditions(const Type& type, const std::string& root, const std::string& path, std::size_t offset,
                   Strings& conditions) {
    const std::string value = fmt::format("(({}*)0)[0]{}", root, path);
    conditions.push_back(fmt::format("sizeof({}) == {}", value, type.size));
    if (path.starts_with('.'))
        conditions.push_back(fmt::format("__builtin_offsetof({}, {}) == {}", root, path.substr(1), offset));
    if (type.kind == Type::Kind::Array) {
        addConditions(type.members.at(0).type, root, path + "[0]", offset, conditions);
    } else if (type.isRecord()) {
        const std::function<void(const Type&, std::size_t)> addMembers = [&](const Type& record, std::size_t start) {
            for (const Member& member : record.members)
                member.name.empty()
                    ? addMembers(member.type, start + member.offset)
                    : addConditions(member.type, root, path + "." + member.name, start + member.offset, conditions);
        };
        addMembers(type, offset);
    } else {
        // Bools, enums and pointers also count as integers here, so a type is refused only for being a known other one.
        for (const Scalar other : {Scalar::Char, Scalar::UChar, Scalar::Short, Scalar::UShort, Scalar::Int,
                                   Scalar::UInt, Scalar::Long, Scalar::ULong, Scalar::Float})
            if (other != type.scalar && sizeOf(other) == sizeOf(type.scalar))
                conditions.push_back("!" + hasType(value, vectorType(other, type.count)));
        if (type.scalar == Scalar::Float || type.scalar == Scalar::Long || type.kind == Type::Kind::Vector)
            conditions.push_back(hasType(value, type));
    }
}

/// One line that compiles only if the driver's type `name` is laid out as `type`.
std::string assertionLine(const std::string& name, const Type& type, std::size_t number) {
    Strings conditions;
    addConditions(type, name, "", 0, conditions);
    std::string line;
    for (std::size_t index = 0; index < conditions.size(); ++index)
        line += fmt::format("typedef char kernelpad_probe_{}_{}[{} ? 1 : -1]; ", number, index, conditions[index]);
    return line + "\n";
}

/// The element's type in a driver's spelling of an argument; empty if that cannot be used in a declaration.
std::string elementName(const std::string& argumentType) {
    Strings words = splitWords(replaced(argumentType.substr(0, argumentType.find('\0')), "*", " "));
    std::erase_if(words, [](auto& word) {
        return contains(Strings{"const", "volatile", "restrict", "__global", "__local", "__constant", "__private"},
                        word);
    });
    return std::ranges::all_of(words, isIdentifier) ? join(words, " ") : "";
}

struct Claim {
    std::string driverName;
    Type type;
    std::string difference;
};

std::optional<std::string> probe(Peer& runner, const DeviceEntry& device, ProgramSource source,
                                 const Analysis& analysis, const std::vector<Claim>& claims, Timeout timeout) {
    std::string assertions;
    for (std::size_t index = 0; index < claims.size(); ++index)
        assertions += assertionLine(claims[index].driverName, claims[index].type, index);
    const Path mark = cacheFolder() / "layouts" /
                      digest(join({device.platform, device.info.name, device.info.driverVersion,
                                   analysis.declarationsDigest, assertions},
                                  "\n"));
    // Kept in memory too, for when the cache folder cannot be written.
    thread_local std::set<Path> agreed;
    if (agreed.contains(mark) || isFile(mark))
        return std::nullopt;

    source.main.text += typeTests;
    int firstLine = 1;
    for (std::string_view rest = source.main.text; !rest.empty(); takeLine(rest))
        ++firstLine;
    source.main.text += assertions;
    source.options.emplace_back("-w");
    const BuildResult result = runner.ask(Build{source}, timeout);
    if (!result.succeeded) {
        const int line = result.diagnostics.empty() ? firstLine : result.diagnostics[0].where.line;
        return claims[std::clamp<int>(line - firstLine, 0, static_cast<int>(claims.size()) - 1)].difference;
    }
    agreed.insert(mark);
    std::error_code ignored;
    create_directories(mark.parent_path(), ignored);
    std::ofstream(mark).flush();
    return std::nullopt;
}

} // namespace

std::optional<std::string> findDisagreement(Peer& runner, const DeviceEntry& device, const ProgramSource& source,
                                            const BuildResult& build, const Analysis& analysis, const Strings& kernels,
                                            Timeout timeout) {
    std::vector<Claim> claims;
    for (const std::string& name : kernels) {
        const Signature* ours = findNamed(analysis.kernels, name);
        const DriverKernel* theirs = findNamed(build.kernels, name);
        if (!ours && !theirs)
            continue;
        if (!ours || !theirs || ours->parameters.size() != theirs->argumentTypes.size())
            return fmt::format("they differ on whether there is a kernel {}, or on how many parameters it has", name);
        for (std::size_t index = 0; index < ours->parameters.size(); ++index) {
            const Parameter& parameter = ours->parameters[index];
            const std::string spelling = elementName(theirs->argumentTypes[index]);
            if (spelling.empty() || parameter.isVoid || parameter.space == Space::Image ||
                parameter.space == Space::Sampler)
                continue;
            const std::string difference =
                fmt::format("Clang takes {} of kernel {} for {}, but the driver's {} is not that", parameter.name, name,
                            parameter.type.name, spelling);
            const std::optional<Type> builtin = builtinType(spelling);
            if (parameter.problem.empty() ? builtin && *builtin != parameter.type : hasErrors(analysis.diagnostics))
                return difference;
            if (!builtin && parameter.problem.empty() && std::ranges::count(claims, spelling, &Claim::driverName) == 0)
                claims.push_back({spelling, parameter.type, difference});
        }
    }
    return claims.empty() ? std::nullopt : probe(runner, device, source, analysis, claims, timeout);
}

Strings probeDriverMacros(Peer& runner, const ProgramSource& source, Timeout timeout) {
    constexpr int bits = 31;
    const Strings names = testedMacrosOf(source);
    // The answer is read from which kernels the program has, so nothing needs to run.
    const auto kernelFor = [](std::size_t macro, int bit) { return fmt::format("macro_{}_{}", macro, bit); };
    std::string text = "kernel void none(int unused) {}\n";
    for (std::size_t macro = 0; macro < names.size(); ++macro) {
        text += fmt::format("#ifdef {}\nkernel void {}(int unused) {{}}\n", names[macro], kernelFor(macro, bits));
        for (int bit = 0; bit < bits && !names[macro].starts_with("__has_"); ++bit)
            text += fmt::format("#if ({} + 0) >> {} & 1\nkernel void {}(int unused) {{}}\n#endif\n", names[macro], bit,
                                kernelFor(macro, bit));
        text += "#endif\n";
    }
    const BuildResult result =
        names.empty() ? BuildResult()
                      : runner.ask(Build{{.main = {source.main.path, text}, .options = source.options}}, timeout);
    Strings options;
    for (std::size_t macro = 0; macro < names.size() && result.succeeded; ++macro) {
        if (names[macro].starts_with("__has_"))
            continue;
        int value = 0;
        for (int bit = 0; bit < bits; ++bit)
            value |= findNamed(result.kernels, kernelFor(macro, bit)) ? 1 << bit : 0;
        options.push_back("-U" + names[macro]);
        if (findNamed(result.kernels, kernelFor(macro, bits)))
            options.push_back(fmt::format("-D{}={}", names[macro], value));
    }
    return options;
}

} // namespace kp
