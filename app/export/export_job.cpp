#include "export/export_job.h"

#include "base/lists.h"

#include <list>

namespace kp {
namespace {

/// A source that is exported to its own folder is there already.
bool isInPlace(const ExportedFile& file, const Path& target) {
    return !file.original.empty() && resolvedPath(file.original) == resolvedPath(target) && isFile(target) &&
           withoutByteOrderMark(readText(target)) == withoutByteOrderMark(file.text);
}

} // namespace

Strings filesInTheWay(const ExportedProgram& program, const Path& folder) {
    std::vector<Path> own = mapped(program.inputs, resolvedPath);
    for (const ExportedFile& file : program.files)
        if (!file.original.empty())
            own.push_back(resolvedPath(file.original));
    Strings names;
    for (const ExportedFile& file : program.files) {
        const Path target = folder / file.path;
        std::error_code ignored;
        if (!exists(symlink_status(target, ignored)) || isInPlace(file, target))
            continue;
        if (contains(own, resolvedPath(target)))
            refuse("The export would replace {}, which it is made from. Choose another folder.", target.string());
        names.push_back(file.path);
    }
    return names;
}

void saveExport(const ExportedProgram& program, const Path& folder, const std::stop_token& stop) {
    std::list<OutputFile> outputs;
    for (const ExportedFile& file : program.files) {
        const Path target = folder / file.path;
        if (isInPlace(file, target))
            continue;
        std::error_code error;
        create_directories(target.parent_path(), error);
        if (error)
            refuse("Cannot make the folder {}: {}.", target.parent_path().string(), error.message());
        OutputFile& output = outputs.emplace_back(target);
        output.write(file.text);
        for (const Range& piece : file.data ? file.data->pieces() : std::vector<Range>()) {
            if (stop.stop_requested())
                failStopped();
            output.write(asText(file.data->read(piece)));
        }
    }
    for (OutputFile& output : outputs)
        output.commit();
}

} // namespace kp
