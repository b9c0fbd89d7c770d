#include "setup/program_source.h"

#include "base/lists.h"
#include "setup/options.h"

#include <set>

namespace kp {
namespace {

/// Calls `visit` with the name and the rest of each preprocessor line.
void forEachDirective(std::string_view text, const std::function<void(std::string_view, std::string_view)>& visit) {
    while (!text.empty()) {
        std::string_view line = trimmed(takeLine(text));
        if (const std::size_t commentEnd = line.rfind("*/", line.find('#')); commentEnd != std::string_view::npos)
            line = trimmed(line.substr(commentEnd + 2));
        if (!line.starts_with('#'))
            continue;
        std::string joined(trimmed(line.substr(1)));
        while (joined.ends_with('\\'))
            joined.replace(joined.size() - 1, 1, trimmed(takeLine(text)));
        const std::string_view name(joined.begin(), std::ranges::find_if_not(joined, isWordCharacter));
        visit(name, trimmed(std::string_view(joined).substr(name.size())));
    }
}

Strings identifiersIn(std::string_view text) {
    std::string spaced(text.substr(0, std::min(text.find("//"), text.find("/*"))));
    std::ranges::replace_if(spaced, std::not_fn(isWordCharacter), ' ');
    Strings words = splitWords(spaced);
    std::erase_if(words, std::not_fn(isIdentifier));
    return words;
}

/// Files are no larger, but pasted text may be, and so may many headers together.
void requireModestSize(const ProgramSource& source) {
    constexpr std::uint64_t limit = 64 << 20;
    std::uint64_t size = source.main.text.size();
    for (const SourceText& header : source.headers)
        size += header.text.size();
    if (size > limit)
        refuse("A source with its headers may be {} at most. Put large data in a data file.", humanBytes(limit));
}

class HeaderFinder {
public:
    HeaderFinder(ProgramSource& source, const Project& project) : m_source(source), m_project(project) {}

    /// False if there is no such file.
    bool add(const Path& path) {
        const std::string name = path.lexically_normal();
        if (std::ranges::find(m_source.headers, name, &SourceText::path) != m_source.headers.end())
            return true;
        const auto unsaved = m_project.unsavedFiles.find(resolvedPath(path));
        // A compiler would read a device or a pipe without end.
        if (std::error_code ignored; is_other(path, ignored))
            refuse("Cannot include {}: it is not a regular file.", name);
        if (unsaved == m_project.unsavedFiles.end() && !isFile(path))
            return false;
        constexpr std::size_t maxHeaders = 2000;
        if (m_source.headers.size() == maxHeaders)
            refuse("A source may include {} files at most.", maxHeaders);
        const SourceText header{name, resolvedPath(path) == m_project.sourcePath ? m_project.text
                                      : unsaved != m_project.unsavedFiles.end()  ? unsaved->second
                                                                                 : readText(path)};
        m_source.headers.push_back(header);
        requireModestSize(m_source);
        scan(header);
        return true;
    }

    void scan(const SourceText& file) {
        forEachDirective(withoutByteOrderMark(file.text), [&](std::string_view directive, std::string_view rest) {
            if (directive != "include" || (!rest.starts_with('"') && !rest.starts_with('<')))
                return;
            const std::string_view name = rest.substr(1, rest.find_first_of("\">", 1) - 1);
            if (rest.starts_with('"') && add(Path(file.path).parent_path() / name))
                return;
            for (const std::string& folder : m_source.includeFolders)
                if (add(Path(folder) / name))
                    return;
        });
    }

private:
    ProgramSource& m_source;
    const Project& m_project;
};

} // namespace

ProgramSource programSourceOf(const Project& project) {
    const Setup& setup = project.setup;
    BuildOptions options = within("", project.locate(setup.options.origin),
                                  [&] { return parseOptions(setup.options.text, project.allowsAnyOption); });
    ProgramSource source{.main = {project.sourcePath, project.text},
                         .includeFolders = {project.sourcePath.parent_path()},
                         .options = options.words};
    for (const Setting& define : setup.defines)
        addDefine(source.options, define.name, define.value.text);
    for (const Strings& folders : {setup.include, options.includeFolders})
        for (const std::string& folder : folders)
            source.includeFolders.push_back(project.resolve(folder));
    requireModestSize(source);
    HeaderFinder(source, project).scan(source.main);
    return source;
}

bool addHeaders(ProgramSource& source, const Strings& paths, const Project& project) {
    const std::size_t before = source.headers.size();
    for (const std::string& path : paths)
        HeaderFinder(source, project).add(path);
    return source.headers.size() > before;
}

Strings testedMacrosOf(const ProgramSource& source) {
    std::set<std::string> tested;
    const auto collect = [&](std::string_view directive, std::string_view rest) {
        if (directive.starts_with("if") || directive.starts_with("elif"))
            for (const std::string& word : identifiersIn(rest))
                tested.insert(word);
    };
    forEachDirective(source.main.text, collect);
    for (const SourceText& header : source.headers)
        forEachDirective(header.text, collect);
    tested.erase("defined");
    for (const std::string& option : source.options)
        if (option.starts_with("-D"))
            tested.erase(option.substr(2, option.find('=') - 2));
    return {tested.begin(), tested.end()};
}

} // namespace kp
