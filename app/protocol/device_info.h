#pragma once

#include "base/text.h"
#include "data/type.h"

namespace kp {

enum class DeviceType { Cpu, Gpu, Accelerator, Simulator, Other };

std::string_view nameOf(DeviceType type);

/// One line of a device's description, in human units.
struct Property {
    std::string name;
    std::string value;
};

/// What Clang must know to read a source as a device's compiler does. The defaults are a capable 64-bit device.
struct Target {
    int version = 120; ///< Of OpenCL, as in __OPENCL_VERSION__.
    int addressBits = 64;
    bool images = true;
    Strings extensions{"all"}; ///< With OpenCL C 3.0 features.
    int defaultLanguage = 120; ///< What the driver compiles without -cl-std, as in __OPENCL_C_VERSION__.
    int newestLanguage = 300;

    /// An extension or a feature.
    bool has(std::string_view name) const;
    bool operator==(const Target&) const = default;
};

struct DeviceInfo {
    std::string name;
    DeviceType type = DeviceType::Other;
    std::string driverVersion;
    Target target;
    std::uint64_t globalMemory = 0;
    std::uint64_t largestBuffer = 0;
    std::uint64_t localMemory = 0;
    std::uint64_t constantMemory = 0;
    std::uint64_t largestGroup = 0;
    Sizes largestGroupSides;
    std::vector<Property> properties;
};

struct PlatformInfo {
    std::string name;
    std::string vendor;
    std::string version;
    std::string profile;
    Strings extensions;
    std::vector<DeviceInfo> devices;
};

} // namespace kp
