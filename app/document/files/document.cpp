#include "document/files/document.h"

#include "base/lists.h"
#include "language/source_scanning.h"
#include "setup/guessing/inference.h"

#include <QDir>

namespace kp {
namespace {

std::unique_ptr<SetupDocument> openSetup(const Path& path, bool hasFile) {
    const std::string text = hasFile ? readText(path) : "";
    return std::make_unique<SetupDocument>(path, text, KnownFile{hasFile ? digest(text) : ""});
}

} // namespace

void Document::saveAs(const Path& target, std::optional<std::string_view> text) {
    const Path resolved = resolvedPath(target);
    const bool moved = !isOnDisk || resolved != path;
    const bool savesSetup = setup && !(moved && isHeaderPath(resolved));
    if (setup && !savesSetup && setup->isModified() && !isAllGuessed(setup->setup()))
        refuse("A header has no setup, so your changes to this one would be lost. Save it as a .cl file first.");
    // The user has agreed to replace a source, and with it its setup, but not a setup alone.
    if (savesSetup && moved && !isFile(resolved) && isFile(setupPathFor(resolved)))
        refuse("{} is there already, and would be replaced. Choose another name.",
               setupPathFor(resolved).filename().string());
    const std::string bytes = std::string(hasByteOrderMark ? byteOrderMark : "").append(text.value_or(""));
    std::optional<OutputFile> output;
    if (text)
        output.emplace(resolved).write(bytes);
    if (savesSetup)
        setup->saveAs(moved ? setupPathFor(resolved) : setup->path(), resolved);
    if (output) {
        output->commit();
        file = {digest(bytes)};
    }
    path = resolved;
    isOnDisk = true;
}

bool isHeaderPath(const Path& path) {
    return contains(Strings{".h", ".hh", ".hpp", ".hxx", ".clh", ".cuh", ".inc", ".inl"},
                    lowerCase(path.extension().string()));
}

bool mentionsKernel(std::string_view text) {
    for (std::size_t at = 0; at < text.size(); at = nextInCode(text, at)) {
        const std::string_view rest = text.substr(at);
        if ((rest.starts_with("kernel") || rest.starts_with("KERNEL")) &&
            (rest.size() == 6 || !isWordCharacter(rest[6])))
            return true;
    }
    return false;
}

std::unique_ptr<SetupDocument> openSetupOf(const Path& source) {
    auto setup = openSetup(resolvedPath(setupPathFor(source)), isFile(setupPathFor(source)));
    requireOwnSetup(source, setup->path(), setup->setup());
    return setup;
}

OpenedFile openAsText(const Path& path) {
    const std::string bytes = readText(path);
    return {{resolvedPath(path), true, bytes.starts_with(byteOrderMark), nullptr, {digest(bytes)}},
            std::string(withoutByteOrderMark(bytes))};
}

OpenedFile openFile(const Path& path) {
    if (isHeaderPath(path))
        return openAsText(path);
    auto setup = isSetupPath(path) ? openSetup(resolvedPath(path), true) : openSetupOf(path);
    const Path sourcePath = isSetupPath(path) ? sourcePathFor(setup->path(), setup->setup()) : path;
    if (setup->problem() && !isFile(sourcePath))
        return openAsText(path);
    OpenedFile file = openAsText(sourcePath);
    file.document.setup = std::move(setup);
    return file;
}

OpenedFile newSource(const std::string& name, std::string text, std::string setupText) {
    const Path path = resolvedPath(QDir::currentPath().toStdString()) / name;
    return {{.path = path, .setup = std::make_unique<SetupDocument>(setupPathFor(path), std::move(setupText))},
            std::move(text)};
}

} // namespace kp
