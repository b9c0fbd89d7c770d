#include "runner/building/generated_code.h"

#include "base/process.h"

#include <elf.h>

namespace kp {
namespace {

/// PoCL's binary is an archive that holds a shared library for each kernel.
std::string_view libraryWith(std::string_view binary, const std::string& symbol) {
    for (auto start = binary.find(ELFMAG); start != std::string_view::npos; start = binary.find(ELFMAG, start + 1)) {
        if (binary.size() - start < sizeof(Elf64_Ehdr) || binary[start + EI_CLASS] != ELFCLASS64)
            continue;
        const auto header = loadAs<Elf64_Ehdr>(asBytes(binary).data() + start);
        const std::string_view library = binary.substr(start, header.e_shoff + header.e_shnum * header.e_shentsize);
        if (containsText(library, symbol + '\0'))
            return library;
    }
    return {};
}

std::string disassembly(std::string_view library, const std::string& symbol) {
    const TemporaryFolder folder;
    writeFile(folder.path() / "kernel.so", library);
    const Process objdump(
        {"objdump", "--disassemble=" + symbol, "--section=.text", "--no-show-raw-insn", folder.path() / "kernel.so"});
    std::string text;
    std::array<char, 1 << 16> piece{};
    while (const std::size_t count = objdump.socket().readSome(piece.data(), piece.size()))
        text.append(piece.data(), count);
    const std::size_t label = text.find("<" + symbol + ">:");
    if (label == std::string::npos)
        fail(Status::Unsupported, "objdump could not read it.");
    return replaced(text.substr(label), "<" + symbol + "+", "<+");
}

void addText(GeneratedCode& code, std::string_view binary, const std::string& kernel) {
    const std::string_view text = binary.substr(0, binary.find('\0'));
    const std::string symbol = "_pocl_kernel_" + kernel + "_workgroup";
    if (containsText(text, ".version") && containsText(text, ".entry")) {
        code.form = GeneratedCode::Form::Ptx;
        code.text = text;
    } else if (const std::string_view library = libraryWith(binary, symbol); !library.empty()) {
        try {
            code.text = disassembly(library, symbol);
            code.form = GeneratedCode::Form::Disassembly;
        } catch (const Failure& failure) {
            code.text =
                fmt::format("Showing this driver's machine code needs objdump, from binutils. {}", failure.what());
        }
    } else {
        code.text =
            fmt::format("This driver's code ({}) is not in a form that can be read.", humanBytes(binary.size()));
    }
}

} // namespace

GeneratedCode generatedCodeOf(const Device& device, const Program& program, const std::string& kernelName) {
    const cl::Kernel kernel = program.kernel(kernelName);
    GeneratedCode code{.privateMemory = kernel.getWorkGroupInfo<CL_KERNEL_PRIVATE_MEM_SIZE>(device.handle),
                       .localMemory = kernel.getWorkGroupInfo<CL_KERNEL_LOCAL_MEM_SIZE>(device.handle),
                       .largestGroup = kernel.getWorkGroupInfo<CL_KERNEL_WORK_GROUP_SIZE>(device.handle),
                       .preferredMultiple =
                           kernel.getWorkGroupInfo<CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE>(device.handle)};
    const auto binaries = program.handle.getInfo<CL_PROGRAM_BINARIES>();
    addText(code, asText(std::as_bytes(std::span(binaries.at(0)))), kernel.getInfo<CL_KERNEL_FUNCTION_NAME>());
    return code;
}

} // namespace kp
