#include "fuzzer.h"

#include <fstream>

namespace kp {

void demand(bool holds) {
    if (!holds)
        std::abort();
}

Path scratchFile(const std::string& name) {
    static const TemporaryFolder folder;
    return folder.path() / name;
}

void writeQuickly(const Path& path, std::string_view bytes) {
    remove(path);
    std::ofstream(path, std::ios::binary) << bytes;
}

} // namespace kp

extern "C" int LLVMFuzzerInitialize(const int* count, char*** arguments) {
    if (const kp::Path corpus = (*arguments)[*count - 1]; is_directory(corpus))
        for (const std::string& seed : kp::seedInputs())
            kp::writeQuickly(corpus / kp::digest(seed), seed);
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
    try {
        kp::feed({bytes, size});
    } catch (const kp::Failure& refusal) {
        kp::demand(!refusal.message.text.empty());
    }
    return 0;
}
