#include "protocol/machine.h"

#include "base/lists.h"
#include "base/process.h"

#include <fstream>

namespace kp {
namespace {

/// `chosen` is a folder, a file, or empty.
std::vector<Path> icdFilesOf(const Path& chosen) {
    const std::string moved = environment("OPENCL_VENDOR_PATH");
    const Path vendors = moved.empty() ? "/etc/OpenCL/vendors" : moved;
    if (chosen.extension() == ".icd")
        return {!chosen.has_parent_path() && isFile(vendors / chosen) ? vendors / chosen : chosen};
    std::vector<Path> files;
    std::error_code ignored;
    for (const auto& entry : std::filesystem::directory_iterator(chosen.empty() ? vendors : chosen, ignored))
        if (entry.path().extension() == ".icd")
            files.push_back(entry.path());
    std::ranges::sort(files);
    return files;
}

} // namespace

bool Driver::isSimulator() const {
    return containsText(Path(library).filename().string(), "oclgrind");
}

std::vector<Driver> installedDrivers(bool withSimulator) {
    const auto stemOf = [](const std::string& library) { return split(Path(library).filename().string(), '.')[0]; };
    std::vector<Driver> drivers;
    const auto add = [&](std::string name, const std::string& library) {
        // A bare name and a full path may be one library; two full paths may be two versions.
        const auto isSame = [&](const Driver& other) {
            const bool eitherIsBare = !containsText(library, "/") || !containsText(other.library, "/");
            return other.library == library || (eitherIsBare && stemOf(other.library) == stemOf(library));
        };
        if (library.empty() || std::ranges::any_of(drivers, isSame))
            return;
        while (findNamed(drivers, name))
            name += '+';
        drivers.push_back({name, library});
    };
    const std::string chosen = environment("OCL_ICD_VENDORS");
    for (const Path& file : icdFilesOf(chosen)) {
        std::string library;
        std::getline(std::ifstream(file), library);
        add(file.stem(), std::string(trimmed(library)));
    }
    for (const std::string& library :
         split(environment("OCL_ICD_FILENAMES") + ":" + (containsText(chosen, ".so") ? chosen : ""), ':'))
        add(stemOf(library), library);
    const bool registered = std::ranges::any_of(drivers, &Driver::isSimulator);
    for (const char* library : {"/usr/lib/oclgrind/liboclgrind-rt-icd.so", "/usr/local/lib/liboclgrind-rt-icd.so"})
        if (withSimulator && !registered && isFile(library))
            add("oclgrind", library);
    return drivers;
}

std::size_t machineRunners() {
    // Under Slurm each runner is a job, and a second may wait in the queue for the first one's device.
    if (!environment("SLURM_JOB_ID").empty())
        return 1;
    constexpr std::size_t mostRunners = 8; // An SSH server turns away more than ten logins at once.
    return std::min(usableCores(), mostRunners);
}

} // namespace kp
