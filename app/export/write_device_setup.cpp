#include "base/lists.h"
#include "export/host_program.h"
#include "export/source_files.h"

namespace kp {
namespace {

/// The name of the constant that holds the value of this option, if the option defines a whole number.
std::string constantBehind(const HostProgram& program, const std::string& option) {
    for (const Setting& define : program.setup.defines) {
        const auto symbol = program.scope.symbols.find(define.name);
        if (symbol != program.scope.symbols.end() && symbol->second.kind == HostExpression::Kind::Integer &&
            option == fmt::format("-D{}={}", define.name, symbol->second.value.text()))
            return symbol->second.name;
    }
    return {};
}

/// The options as an expression. Numeric defines come from the constants, so that each number stands once.
std::string writeOptions(HostProgram& program, const Strings& options) {
    const HostLanguage language = program.dialect.language;
    Strings constants;
    Strings words;
    for (const std::string& option : options) {
        const std::string constant = constantBehind(program, option);
        const std::string start = option.substr(0, option.find('=') + 1);
        if (!constant.empty())
            constants.push_back(constant);
        if (language == HostLanguage::Python) {
            words.push_back(constant.empty() ? program.literal(option)
                                             : phrase(R"("$1" + str($2))", {start, constant}));
        } else if (constant.empty()) {
            const std::string quoted = program.literal(option);
            words.push_back(quoted.substr(1, quoted.size() - 2));
        } else {
            words.push_back(start +
                            (language == HostLanguage::C ? "\n" : "\" + std::to_string(" + constant + ") + \""));
        }
    }
    if (language == HostLanguage::Python)
        return "[" + join(words, ", ") + "]";
    std::string text = '"' + join(words, " ") + '"';
    if (constants.empty())
        return text;
    // In C a line break, which no literal holds, stands for each number so far.
    text = language == HostLanguage::C ? replaced(replaced(text, "%", "%%"), "\n", "%\" PRId64 \"") : text;
    if (const std::string_view empty = language == HostLanguage::C ? " \"\"" : " + \"\""; text.ends_with(empty))
        text.erase(text.rfind(empty));
    constexpr std::size_t longestNumber = 20;
    program.code.say(
        language == HostLanguage::C ? "char options[$3];\nsnprintf(options, sizeof options, $1, $2);"
                                    : "const std::string options = $1;",
        {text, join(constants, ", "),
         std::to_string((join(options, " ").size() + longestNumber * constants.size()) / 256 * 256 + 256)});
    return "options";
}

/// Without those that would keep the results from the host, and for an image only what Kernelpad heeds.
std::string flagsOf(const Storage& storage, const HostDialect& dialect) {
    using enum MemoryFlag;
    std::set<MemoryFlag> flags(storage.flags.begin(), storage.flags.end());
    std::erase_if(flags, [&](MemoryFlag flag) {
        return flag == HostWriteOnly || flag == HostNoAccess || (storage.format && flag > ReadOnly);
    });
    if (!flags.contains(ReadOnly) && !flags.contains(WriteOnly))
        flags.insert(ReadWrite);
    if (!flags.contains(UseHostPtr))
        flags.insert(CopyHostPtr);
    const auto spelled = [&](MemoryFlag flag) {
        return phrase(dialect.flag, {memoryFlagNames()[static_cast<std::size_t>(flag)]});
    };
    return join(mapped(flags, spelled), " | ");
}

void writeBuffer(HostProgram& program, const Storage& storage, const HostBuffer& host) {
    const HostDialect& dialect = program.dialect;
    const std::string flags = flagsOf(storage, dialect);
    program.release(dialect.releaseBuffer, host.memory);
    if (!storage.format)
        return program.code.say(dialect.buffer, {host.memory, flags, host.start, codeOf(host.count, dialect),
                                                 program.types.nameOf(storage.type)});
    const Strings format = splitWords(storage.format->text());
    const auto dimensions = static_cast<std::size_t>(storage.imageDimensions);
    const Strings sides = sidesOf(host, dimensions, dialect);
    program.code.say(dialect.image,
                     {host.memory, flags, host.start, format[0], format[1], std::to_string(dimensions),
                      dialect.isPython() ? sizesOf(sides, dialect) : join(sides, ", "),
                      join(sidesOf(host, 3, dialect), ", "), std::array{"", "0, ", "0, 0, "}.at(dimensions - 1)});
}

} // namespace

void writeDeviceSetup(HostProgram& program) {
    const ProgramSource& source = program.job.source();
    const SourceFiles placed = placeSourceFiles(source);
    append(program.exported.files, placed.files);

    program.code.paragraph("The device, the program and the buffers");
    const std::string options = writeOptions(program, placed.options);
    program.code.say(program.dialect.start, {program.literal(placed.files.front().path.string()), options});
    program.release(program.dialect.releaseDevice, "");
    for (std::size_t index = 0; index < program.buffers.size(); ++index)
        writeBuffer(program, program.plan.buffers[index].storage, program.buffers[index]);
}

} // namespace kp
