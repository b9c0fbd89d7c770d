#include "export/source_files.h"

#include "base/lists.h"
#include "export/host_names.h"

namespace kp {
namespace {

Path normal(const Path& folder) {
    return (folder / "").lexically_normal().parent_path();
}

bool isInside(const Path& path, const Path& folder) {
    return *path.lexically_relative(folder).begin() != "..";
}

class Placement {
public:
    explicit Placement(const ProgramSource& source) : m_source(source), m_home(normal(source.includeFolders.at(0))) {
        if (source.headers.empty()) {
            m_places[m_home] = "";
            return;
        }
        const bool climbs = includes("../");
        for (const std::string& each : source.includeFolders) {
            const Path folder = normal(each);
            const auto isHeld = [&](const SourceText& header) { return isInside(header.path, folder); };
            if (!contains(m_folders, folder) && (folder == m_home || std::ranges::any_of(source.headers, isHeld)))
                m_folders.push_back(folder);
        }
        // Folders that know nothing of each other go side by side; else all keep their places below a common one.
        Path top = m_home;
        for (const Path& folder : m_folders)
            while (climbs ? !isInside(folder, top) : top != folder && isInside(top, folder))
                top = top.parent_path();
        for (const SourceText& header : source.headers)
            while (!isInside(header.path, top) && (climbs || !isInFolder(header.path)))
                top = top.parent_path();
        m_places[top] = "";
    }

    const std::vector<Path>& folders() const { return m_folders; }

    Path placeOf(const Path& path) {
        if (const auto known = m_places.find(path); known != m_places.end())
            return known->second;
        const bool isApart = !isInside(path, topFolder()) && !isInFolder(path.parent_path());
        const Path parent = isApart ? "include" : placeOf(path.parent_path());
        std::string name = path.filename();
        if (std::ranges::any_of(m_folders, [&](const Path& folder) { return isInside(folder, path); })) {
            std::string plain = withPlainCharacters(name, "-.");
            while (std::ranges::any_of(m_places, [&](auto& place) { return place.second == parent / plain; }))
                plain += '_';
            if (plain != name && !isApart && includes(name + "/"))
                refuse("An #include goes through the folder {}, which is also searched for headers. Drivers take no "
                       "such name in -I; rename it.",
                       inQuotes(name));
            name = plain;
        }
        return m_places[path] = parent / name;
    }

    /// Whether an #include, or a macro for one, holds this text.
    bool includes(const std::string& part) const {
        const auto holdsIt = [&](const SourceText& file) {
            for (std::string_view rest = withoutByteOrderMark(file.text); !rest.empty();)
                if (const std::string_view line = takeLine(rest); containsText(line, "#") && containsText(line, part))
                    return true;
            return false;
        };
        return holdsIt(m_source.main) || std::ranges::any_of(m_source.headers, holdsIt);
    }

private:
    bool isInFolder(const Path& path) const {
        return std::ranges::any_of(m_folders, [&](const Path& folder) { return isInside(path, folder); });
    }

    Path topFolder() const {
        return std::ranges::find_if(m_places, [](auto& place) { return place.second.empty(); })->first;
    }

    const ProgramSource& m_source;
    Path m_home;
    std::vector<Path> m_folders;
    std::map<Path, Path> m_places;
};

} // namespace

SourceFiles placeSourceFiles(const ProgramSource& source) {
    Placement placement(source);
    SourceFiles placed{.options = source.options};
    for (const Path& folder : placement.folders()) {
        const Path place = placement.placeOf(folder);
        placed.options.push_back("-I" + (place.empty() ? "." : place.string()));
    }
    std::vector<SourceText> texts{source.main};
    std::ranges::copy_if(source.headers, std::back_inserter(texts),
                         [&](auto& header) { return header.path != source.main.path; });
    bool namesMain = false;
    for (const SourceText& file : texts) {
        if (&file != &texts.front() && (placement.includes('"' + file.path) || placement.includes('<' + file.path)))
            refuse("{} is included by its absolute path, so the program would not stand alone.", file.path);
        placed.files.push_back({placement.placeOf(file.path), file.text, nullptr, file.path});
        namesMain |= replacedWord(file.text, "main", "") != file.text;
    }
    if (namesMain)
        placed.options.push_back(optionsWithMainAlias(source).back());
    return placed;
}

} // namespace kp
