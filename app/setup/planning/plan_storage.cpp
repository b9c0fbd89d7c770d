#include "base/lists.h"
#include "setup/planning/planner.h"

namespace kp {
namespace {

Type typeNamed(const std::string& name, const Analysis& analysis) {
    if (const std::optional<Type> builtin = builtinType(name))
        return *builtin;
    for (const char* prefix : {"", "struct ", "union "})
        if (const Type* named = findNamed(analysis.namedTypes, prefix + name))
            return named->isRecord() || !named->enumerators.empty() || named->kind == Type::Kind::Array
                       ? *named
                       : vectorType(named->scalar, named->count);
    refuse("{} is not a type that OpenCL or the source has.{}", inQuotes(name),
           suggestion(name, namesOf(analysis.namedTypes)));
}

void checkFlags(const std::vector<MemoryFlag>& flags) {
    const auto nameOf = [](MemoryFlag flag) { return memoryFlagNames()[static_cast<std::size_t>(flag)]; };
    for (const MemoryFlag a : flags)
        for (const MemoryFlag b : flags)
            if (excludeEachOther(a, b))
                refuse("The flags {} and {} exclude each other.", nameOf(a), nameOf(b));
}

const char* usualFormatFor(std::optional<Pixels> pixels) {
    if (pixels == Pixels::UInt)
        return "RGBA UNSIGNED_INT8";
    return pixels == Pixels::Int ? "RGBA SIGNED_INT32" : "RGBA FLOAT";
}

bool tellsType(const Parameter& parameter) {
    return parameter.space == Space::Image ? parameter.pixels.has_value() : !parameter.isVoid;
}

Storage storageOf(const Buffer& buffer, const Parameter& parameter, const Analysis& analysis) {
    Storage storage{.type = buffer.type.given() ? typeNamed(buffer.type.text, analysis) : parameter.type,
                    .flags = buffer.flags};
    checkFlags(buffer.flags);
    if (parameter.space != Space::Image) {
        if (buffer.format.given())
            refuse("Only an image has a format, and no image parameter takes this buffer.");
        return storage;
    }
    storage.format = ImageFormat::parse(buffer.format.given() ? buffer.format.text : usualFormatFor(parameter.pixels));
    if (buffer.type.given() && storage.type != storage.format->pixelType())
        refuse("The pixels of {} are {}, not {}.", storage.format->text(), storage.format->pixelType().name,
               storage.type.name);
    storage.type = storage.format->pixelType();
    storage.imageDimensions = parameter.imageDimensions;
    return storage;
}

/// The parameter that gives each buffer its type: the first that takes it and tells one.
std::map<std::string, Parameter> parametersOf(const Setup& setup, const Analysis& analysis) {
    std::map<std::string, Parameter> parameters;
    for (const Launch* launch : allLaunches(setup)) {
        const Signature* kernel = findNamed(analysis.kernels, launch->kernel);
        for (std::size_t index = 0; kernel && index < kernel->parameters.size(); ++index) {
            const Parameter& parameter = kernel->parameters[index];
            const Strings terms = argumentFor(*launch, *kernel, index).terms;
            if (parameter.takesBuffer() && terms.size() == 1 &&
                (!parameters.contains(terms[0]) || !tellsType(parameters[terms[0]])))
                parameters[terms[0]] = parameter;
        }
    }
    // A buffer that no kernel takes is like the one that it is swapped with, or that it gives expected values for.
    const auto liken = [&](const std::string& name, const std::string& model) {
        if (parameters.contains(model))
            parameters.emplace(name, parameters[model]);
    };
    for (const Step* step : allSteps(setup))
        for (std::size_t index = 0; step->swap.size() == 2 && index < 2; ++index)
            liken(step->swap[index], step->swap[1 - index]);
    for (const Expected& expected : setup.expect) {
        Setup alone{.expect = {expected}};
        for (const Buffer& buffer : setup.buffers)
            if (!parameters.contains(buffer.name) && mentions(alone, buffer.name))
                liken(buffer.name, expected.name);
    }
    return parameters;
}

} // namespace

std::map<std::string, Storage> storagesOf(const Project& project, const Analysis& analysis) {
    std::map<std::string, Parameter> parameters = parametersOf(project.setup, analysis);
    std::map<std::string, Storage> storages;
    for (const Buffer& buffer : project.setup.buffers)
        if (buffer.type.given() || parameters.contains(buffer.name))
            within("Buffer " + buffer.name, project.locate(buffer.origin),
                   [&] { storages[buffer.name] = storageOf(buffer, parameters[buffer.name], analysis); });
    return storages;
}

} // namespace kp
