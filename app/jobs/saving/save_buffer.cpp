#include "jobs/saving/save_buffer.h"

#include "base/lists.h"
#include "workers/remote_elements.h"

namespace kp {

Messages saveBuffer(std::shared_ptr<Peer> runner, const Plan& plan, std::size_t buffer, Role role, const Path& path) {
    std::vector<Path> inputs;
    for (const BufferPlan& planned : plan.buffers)
        if (const auto* file = std::get_if<Recipe::File>(&planned.init.base); file && !file->hints.chosen.raw)
            inputs.emplace_back(file->path);
    const Strings notes = saveDataFile(path, RemoteElements(std::move(runner), plan, buffer, role), inputs);
    return mapped(notes, [&](const std::string& note) {
        return Message{Severity::Note, path.filename().string() + ": " + note};
    });
}

} // namespace kp
