#include "workers/default_language.h"

#include "base/lists.h"
#include "protocol/building.h"

#include <fstream>

namespace kp {
namespace {

constexpr std::array languages{120, 200, 300};

Path languageFileOf(const DeviceEntry& device) {
    return cacheFolder() / "languages" /
           digest(join({device.platform, device.info.name, device.info.driverVersion}, "\n"));
}

std::string probeKernelFor(int language) {
    return fmt::format("at_least_{}", language);
}

} // namespace

std::optional<int> knownDefaultLanguage(const DeviceEntry& device) {
    if (device.info.target.version < 200)
        return languages.front();
    int language = 0;
    std::ifstream(languageFileOf(device)) >> language;
    return contains(languages, language) ? std::optional(language) : std::nullopt;
}

int askDefaultLanguage(const DeviceEntry& device, Peer& runner, Timeout timeout, const std::stop_token& stop) {
    // The answer is read from which kernels the program has, so nothing needs to run.
    std::string text = "kernel void none(int unused) {}\n";
    for (const int language : languages)
        text += fmt::format("#if __OPENCL_C_VERSION__ >= {}\nkernel void {}(int unused) {{}}\n#endif\n", language,
                            probeKernelFor(language));
    const BuildResult probe = runner.askUntil(stop, Build{{.main = {"/language.cl", text}}}, timeout);
    int newest = languages.front();
    for (const int language : languages)
        if (findNamed(probe.kernels, probeKernelFor(language)))
            newest = language;
    if (probe.succeeded) {
        const Path file = languageFileOf(device);
        std::error_code ignored;
        create_directories(file.parent_path(), ignored);
        std::ofstream(file) << newest;
    }
    return newest;
}

} // namespace kp
