#include "runner/building/header_mirror.h"

#include "base/failure.h"

#include <fstream>

namespace kp {

HeaderMirror::HeaderMirror(const ProgramSource& source) : m_source(source) {
    if (source.headers.empty())
        return;
    std::string contents = join(source.includeFolders, "\n");
    for (const SourceText& header : source.headers)
        contents += header.path + digest(header.text);
    m_folder = "headers-" + digest(contents);

    const auto inTree = [](const Path& path) { return "tree" / path.lexically_normal().relative_path(); };
    for (const SourceText& header : source.headers) {
        const Path copy = m_folder / inTree(header.path);
        create_directories(copy.parent_path());
        if (!(std::ofstream(copy, std::ios::binary) << header.text << std::flush))
            fail(Status::Unsupported, "Cannot copy {} to the temporary folder: {}.", header.path, lastSystemError());
    }
    for (std::size_t index = 0; index < source.includeFolders.size(); ++index) {
        create_directories(m_folder / inTree(source.includeFolders[index]));
        create_directory_symlink(inTree(source.includeFolders[index]), Path(m_folder) / std::to_string(index));
    }
}

HeaderMirror::~HeaderMirror() {
    std::error_code ignored;
    if (!m_folder.empty())
        std::filesystem::remove_all(m_folder, ignored);
}

Strings HeaderMirror::includeOptions() const {
    Strings options;
    for (std::size_t index = 0; index < m_source.includeFolders.size() && !m_folder.empty(); ++index)
        options.push_back(fmt::format("-I{}/{}", m_folder, index));
    return options;
}

std::string HeaderMirror::withRealPaths(std::string text) const {
    for (std::size_t index = 0; index < m_source.includeFolders.size() && !m_folder.empty(); ++index)
        for (const char* start : {"./", ""})
            text =
                replaced(text, fmt::format("{}{}/{}/", start, m_folder, index), m_source.includeFolders[index] + "/");
    return text;
}

} // namespace kp
