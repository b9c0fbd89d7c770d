#include "document/document.h"

#include "base/lists.h"

#include <QDir>

namespace kp {

void Document::saveAs(const Path& target, std::optional<std::string_view> text) {
    const Path resolved = resolvedPath(target);
    const bool moved = !isOnDisk || resolved != path;
    // The user has agreed to replace a source, and with it its setup, but not a setup alone.
    if (setup && moved && !isFile(resolved) && isFile(setupPathFor(resolved)))
        refuse("{} is there already, and would be replaced. Choose another name.",
               setupPathFor(resolved).filename().string());
    const std::string bytes = std::string(hasByteOrderMark ? byteOrderMark : "").append(text.value_or(""));
    std::optional<OutputFile> output;
    if (text)
        output.emplace(resolved).write(bytes);
    if (setup)
        setup->saveAs(moved ? setupPathFor(resolved) : setup->path(), resolved);
    if (output) {
        output->commit();
        file = {digest(bytes)};
    }
    path = resolved;
    isOnDisk = true;
}

OpenedFile openAsText(const Path& path) {
    const std::string bytes = readText(path);
    return {{resolvedPath(path), true, bytes.starts_with(byteOrderMark), nullptr, {digest(bytes)}},
            std::string(withoutByteOrderMark(bytes))};
}

OpenedFile openFile(const Path& path) {
    if (contains(Strings{".h", ".hpp", ".clh", ".inc", ".inl"}, lowerCase(path.extension().string())))
        return openAsText(path);
    const Path setupPath = resolvedPath(isSetupPath(path) ? path : setupPathFor(path));
    const bool hasFile = isSetupPath(path) || isFile(setupPath);
    const std::string text = hasFile ? readText(setupPath) : "";
    auto setup = std::make_unique<SetupDocument>(setupPath, text, KnownFile{hasFile ? digest(text) : ""});
    const Path sourcePath = isSetupPath(path) ? sourcePathFor(setupPath, setup->setup()) : path;
    if (setup->problem() && !isFile(sourcePath))
        return openAsText(path);
    if (!isSetupPath(path))
        requireOwnSetup(path, setupPath, setup->setup());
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
