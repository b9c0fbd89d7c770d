#include "runner/device.h"

#include "base/files.h"
#include "base/lists.h"
#include "protocol/wire/channel.h"

#include <fstream>

#include <dlfcn.h>
#include <unistd.h>

namespace kp {
namespace {

/// Zero or empty if the driver does not know the property, as older ones do not know newer properties.
template <class T>
T query(const cl::Device& device, cl_device_info property) {
    T value{};
    cl::detail::getInfo(&clGetDeviceInfo, device(), property, &value);
    return value;
}

std::string text(const cl::Device& device, cl_device_info property) {
    return std::string(trimmed(query<std::string>(device, property).c_str())); // NOLINT: some drivers pad with NULs
}

std::vector<cl::Platform> platforms() {
    std::vector<cl::Platform> found;
    try {
        cl::Platform::get(&found);
    } catch (const cl::Error& error) {
        if (error.err() != CL_PLATFORM_NOT_FOUND_KHR)
            throw;
    }
    return found;
}

std::vector<cl::Device> devicesOf(const cl::Platform& platform) {
    std::vector<cl::Device> found;
    platform.getDevices(CL_DEVICE_TYPE_ALL, &found);
    return found;
}

DeviceType typeOf(const cl::Device& device) {
    if (text(device, CL_DEVICE_NAME).starts_with("Oclgrind")) // It claims to be of every type.
        return DeviceType::Simulator;
    const auto bits = query<cl_device_type>(device, CL_DEVICE_TYPE);
    if (bits & CL_DEVICE_TYPE_GPU)
        return DeviceType::Gpu;
    if (bits & CL_DEVICE_TYPE_CPU)
        return DeviceType::Cpu;
    return bits & CL_DEVICE_TYPE_ACCELERATOR ? DeviceType::Accelerator : DeviceType::Other;
}

/// From "OpenCL 1.2 ..." or "OpenCL C 1.2 ...".
int versionOf(const cl::Device& device, cl_device_info property) {
    const std::string words = text(device, property);
    const std::size_t dot = words.find('.');
    return dot > 0 && dot < words.size() ? 100 * (words[dot - 1] - '0') + 10 * (words[dot + 1] - '0') : 120;
}

int newestLanguageOf(const cl::Device& device) {
    if (typeOf(device) == DeviceType::Simulator) // It reports 1.2, lists 3.0, and builds 2.0.
        return 200;
    // Every device of OpenCL 3 compiles 3.0, but reports the newest language of which it has every feature.
    return versionOf(device, CL_DEVICE_VERSION) >= 300 ? 300 : versionOf(device, CL_DEVICE_OPENCL_C_VERSION);
}

Target targetOf(const cl::Device& device) {
    Target target{.version = versionOf(device, CL_DEVICE_VERSION),
                  .addressBits = static_cast<int>(query<cl_uint>(device, CL_DEVICE_ADDRESS_BITS)),
                  .images = query<cl_bool>(device, CL_DEVICE_IMAGE_SUPPORT) != 0,
                  .extensions = splitWords(text(device, CL_DEVICE_EXTENSIONS)),
                  .newestLanguage = newestLanguageOf(device)};
    if (target.version >= 300)
        for (const cl_name_version& feature : query<std::vector<cl_name_version>>(device, CL_DEVICE_OPENCL_C_FEATURES))
            target.extensions.emplace_back(feature.name);
    return target;
}

std::vector<Property> propertiesOf(const cl::Device& device, const DeviceInfo& info) {
    const auto number = [&](cl_device_info property) { return query<cl_uint>(device, property); };
    const auto size = [&](cl_device_info property) { return query<std::size_t>(device, property); };
    const auto yesIf = [](bool holds) { return holds ? "yes" : "no"; };
    const cl_uint megahertz = number(CL_DEVICE_MAX_CLOCK_FREQUENCY);
    const auto floats = query<cl_device_fp_config>(device, CL_DEVICE_SINGLE_FP_CONFIG);
    std::vector<Property> properties{
        {"Type", std::string(nameOf(info.type))},
        {"Vendor", text(device, CL_DEVICE_VENDOR)},
        {"Compute units", std::to_string(number(CL_DEVICE_MAX_COMPUTE_UNITS))},
        {"Clock", megahertz >= 1000 ? humanNumber(megahertz / 1000.0) + " GHz" : fmt::format("{} MHz", megahertz)},
        {"Global memory", humanBytes(info.globalMemory)},
        {"Largest buffer", humanBytes(info.largestBuffer)},
        {"Local memory", humanBytes(info.localMemory)},
        {"Constant memory", humanBytes(info.constantMemory)},
        {"Cache", humanBytes(query<cl_ulong>(device, CL_DEVICE_GLOBAL_MEM_CACHE_SIZE))},
        {"Cache line", humanBytes(number(CL_DEVICE_GLOBAL_MEM_CACHELINE_SIZE))},
        {"Host's memory", yesIf(number(CL_DEVICE_HOST_UNIFIED_MEMORY))},
        {"Largest group", counted(info.largestGroup, "work-item")},
        {"Group sides", describe(info.largestGroupSides)},
        {"Doubles", yesIf(contains(info.target.extensions, "cl_khr_fp64"))},
        {"Halves", yesIf(contains(info.target.extensions, "cl_khr_fp16"))},
        {"Subnormal floats", yesIf(floats & CL_FP_DENORM)},
        {"Fused multiply-add", yesIf(floats & CL_FP_FMA)},
        {"Float vector width", std::to_string(number(CL_DEVICE_PREFERRED_VECTOR_WIDTH_FLOAT))},
        {"2-D images",
         info.target.images ? describe({size(CL_DEVICE_IMAGE2D_MAX_WIDTH), size(CL_DEVICE_IMAGE2D_MAX_HEIGHT)}) : "no"},
        {"3-D images", info.target.images
                           ? describe({size(CL_DEVICE_IMAGE3D_MAX_WIDTH), size(CL_DEVICE_IMAGE3D_MAX_HEIGHT),
                                       size(CL_DEVICE_IMAGE3D_MAX_DEPTH)})
                           : "no"},
        {"Addresses", fmt::format("{} bits", info.target.addressBits)},
        {"Arguments", humanBytes(size(CL_DEVICE_MAX_PARAMETER_SIZE))},
        {"printf buffer", humanBytes(size(CL_DEVICE_PRINTF_BUFFER_SIZE))},
        {"Timer step", fmt::format("{} ns", size(CL_DEVICE_PROFILING_TIMER_RESOLUTION))},
        {"Version", text(device, CL_DEVICE_VERSION)},
        {"Language", text(device, CL_DEVICE_OPENCL_C_VERSION)},
        {"Driver", info.driverVersion},
        {"Profile", text(device, CL_DEVICE_PROFILE)}};
    return properties;
}

DeviceInfo infoOf(const cl::Device& device) {
    const auto sides = query<std::vector<std::size_t>>(device, CL_DEVICE_MAX_WORK_ITEM_SIZES);
    DeviceInfo info{.name = text(device, CL_DEVICE_NAME),
                    .type = typeOf(device),
                    .driverVersion = text(device, CL_DRIVER_VERSION),
                    .target = targetOf(device),
                    .globalMemory = query<cl_ulong>(device, CL_DEVICE_GLOBAL_MEM_SIZE),
                    .largestBuffer = query<cl_ulong>(device, CL_DEVICE_MAX_MEM_ALLOC_SIZE),
                    .localMemory = query<cl_ulong>(device, CL_DEVICE_LOCAL_MEM_SIZE),
                    .constantMemory = query<cl_ulong>(device, CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE),
                    .largestGroup = query<std::size_t>(device, CL_DEVICE_MAX_WORK_GROUP_SIZE),
                    .largestGroupSides = {sides.begin(), sides.end()}};
    info.largestGroupSides.resize(3, 1);
    info.properties = propertiesOf(device, info);
    return info;
}

cl::Platform platformOf(const cl::Device& device) {
    return cl::Platform(query<cl_platform_id>(device, CL_DEVICE_PLATFORM));
}

cl::Device find(const OpenDevice& request) {
    const std::vector<cl::Platform> all = platforms();
    const auto devices = request.platform < all.size() ? devicesOf(all[request.platform]) : std::vector<cl::Device>();
    if (request.device >= devices.size())
        fail(Status::Unsupported, "The device is no longer there.");
    return devices[request.device];
}

cl::Context contextFor(const cl::Device& device, const Target& target) {
    std::vector<cl_context_properties> properties = contextPropertiesFor(target);
    if (properties.empty())
        return {device};
    properties.insert(properties.begin(),
                      {CL_CONTEXT_PLATFORM, reinterpret_cast<cl_context_properties>(platformOf(device)())});
    return {device, properties.data()};
}

void printForDriver(const char* text, std::size_t size, std::size_t, void*) {
    std::fwrite(text, 1, size, stdout);
}

} // namespace

std::vector<cl_context_properties> contextPropertiesFor(const Target& target) {
    if (!target.has("cl_arm_printf"))
        return {};
    constexpr cl_context_properties bufferSize = 2 << 20; // More than we keep, so that a cut is ours, and is told.
    return {CL_PRINTF_CALLBACK_ARM, reinterpret_cast<cl_context_properties>(&printForDriver), CL_PRINTF_BUFFERSIZE_ARM,
            bufferSize, 0};
}

void useOnlyDriver(const std::string& library) {
    // Every loader understands a folder of .icd files.
    std::ofstream("driver.icd") << library << '\n';
    setenv("OCL_ICD_VENDORS", (std::filesystem::current_path() / "").c_str(), 1);
    unsetenv("OCL_ICD_FILENAMES");
}

std::vector<PlatformInfo> listPlatforms() {
    return mapped(platforms(), [](const cl::Platform& platform) {
        return PlatformInfo{platform.getInfo<CL_PLATFORM_NAME>(),
                            platform.getInfo<CL_PLATFORM_VENDOR>(),
                            platform.getInfo<CL_PLATFORM_VERSION>(),
                            platform.getInfo<CL_PLATFORM_PROFILE>(),
                            splitWords(platform.getInfo<CL_PLATFORM_EXTENSIONS>()),
                            mapped(devicesOf(platform), infoOf)};
    });
}

Device::Device(const OpenDevice& request)
    : handle(find(request)), info(infoOf(handle)), context(contextFor(handle, info.target)),
      queue(context, handle, CL_QUEUE_PROFILING_ENABLE),
      pinned(info.type == DeviceType::Gpu ? std::make_shared<PinnedReader>(queue) : nullptr),
      allowsUnevenGroups(info.target.version / 100 == 2 || info.type == DeviceType::Simulator ||
                         query<cl_bool>(handle, CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT)),
      isPocl(info.type == DeviceType::Cpu &&
             platformOf(handle).getInfo<CL_PLATFORM_NAME>() == "Portable Computing Language"),
      usesHostMemory(info.type != DeviceType::Gpu || query<cl_bool>(handle, CL_DEVICE_HOST_UNIFIED_MEMORY)) {}

std::string Device::driverStamp() const {
    Strings parts{platformOf(handle).getInfo<CL_PLATFORM_VERSION>(), info.name, text(handle, CL_DEVICE_VERSION),
                  info.driverVersion, std::string(protocolVersion())};
    // A distribution's patches leave the version alone. Every OpenCL object begins with its driver's function table.
    Dl_info library{};
    if (dladdr(*reinterpret_cast<void**>(handle()), &library) != 0 && isFile(library.dli_fname))
        parts.push_back(InputFile(library.dli_fname).stamp());
    Strings variables;
    for (char** variable = environ; *variable; ++variable)
        if (std::string_view(*variable).starts_with("POCL_"))
            variables.emplace_back(*variable);
    std::ranges::sort(variables);
    append(parts, variables);
    return join(parts, "\n");
}

} // namespace kp
