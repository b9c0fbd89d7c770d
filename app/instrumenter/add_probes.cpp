#include "instrumenter/add_probes.h"

#include "base/lists.h"
#include "instrumenter/program_writer.h"
#include "language/dialect.h"

#include <clang/AST/ASTConsumer.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendAction.h>
#include <clang/Tooling/Tooling.h>

namespace kp {
namespace {

struct Reading : clang::DiagnosticConsumer {
    explicit Reading(const AddProbes& request) : request(request) {}

    void HandleDiagnostic(clang::DiagnosticsEngine::Level level, const clang::Diagnostic& diagnostic) override {
        llvm::SmallString<128> text;
        diagnostic.FormatDiagnostic(text);
        if (level >= clang::DiagnosticsEngine::Error)
            errors.push_back({diagnostic.getLocation(), std::string(text)});
    }

    const AddProbes& request;
    std::vector<ReadingError> errors;
    std::optional<ProbedProgram> program;
    std::exception_ptr failure; ///< It must not pass through Clang.
};

class Consumer : public clang::ASTConsumer {
public:
    Consumer(Reading& reading, clang::Preprocessor& preprocessor) : m_reading(reading), m_tokens(preprocessor) {}

    void HandleTranslationUnit(clang::ASTContext& context) override {
        try {
            std::erase_if(m_reading.errors, [](const ReadingError& error) { return error.place.isInvalid(); });
            m_reading.program = writeProgram(context, m_tokens, m_reading.errors, m_reading.request.kernels);
        } catch (...) {
            m_reading.failure = std::current_exception();
        }
    }

private:
    Reading& m_reading;
    Tokens m_tokens;
};

class Action : public clang::ASTFrontendAction {
public:
    explicit Action(Reading& reading) : m_reading(reading) {}

    std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance& compiler, llvm::StringRef) override {
        return std::make_unique<Consumer>(m_reading, compiler.getPreprocessor());
    }

private:
    Reading& m_reading;
};

/// The macros are expanded and the headers included, so only options that steer the compiler remain.
Strings optionsOfCopy(Strings options) {
    std::erase_if(options, [](const std::string& option) {
        return option.starts_with("-D") || option.starts_with("-U") || option == "-Werror";
    });
    options.emplace_back("-w");
    return options;
}

} // namespace

ProbedProgram addProbes(const AddProbes& request) {
    const ProgramSource& source = request.source;
    const auto given = llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>();
    const auto files = llvm::makeIntrusiveRefCnt<llvm::vfs::OverlayFileSystem>(llvm::vfs::getRealFileSystem());
    files->pushOverlay(given);
    std::vector<SourceText> texts = source.headers;
    append(texts, {source.main, vendorBuiltinsHeader()});
    for (const SourceText& file : texts)
        given->addFile(file.path, 0, llvm::MemoryBuffer::getMemBufferCopy(file.text));

    Strings command{"clang", "-fsyntax-only", "-ferror-limit=0", "-fno-caret-diagnostics"};
    append(command, clangArgumentsFor(source, request.target));
    append(command, {"-w", "-fno-spell-checking", source.main.path});
    Reading reading(request);
    const auto manager = llvm::makeIntrusiveRefCnt<clang::FileManager>(clang::FileSystemOptions(), files);
    clang::tooling::ToolInvocation invocation(command, std::make_unique<Action>(reading), manager.get());
    invocation.setDiagnosticConsumer(&reading);
    invocation.run();
    if (reading.failure)
        std::rethrow_exception(reading.failure);
    if (!reading.program)
        refuse("Clang could not read the source. {}", reading.errors.empty() ? "" : reading.errors.front().text);
    for (const std::string& kernel : request.kernels)
        if (!findNamed(reading.program->kernels, kernel))
            fail(Status::Unsupported, "Clang cannot read kernel {}, so it cannot be checked. {}", kernel,
                 reading.errors.empty() ? "" : reading.errors.front().text);
    reading.program->options = optionsOfCopy(source.options);
    return std::move(*reading.program);
}

} // namespace kp
