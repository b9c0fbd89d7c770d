#include "fuzzer.h"
#include "runner/building/build_log.h"

namespace kp {

Strings seedInputs() {
    Strings logs{"error: /tmp/a.cl:3:4 <Spelling=/k/a.h:1:2>: text\n"};
    for (const auto& entry : std::filesystem::directory_iterator(KERNELPAD_SOURCE_DIR "/tests/runner/logs"))
        logs.push_back(readText(entry.path()));
    return logs;
}

void feed(std::string_view bytes) {
    for (const Message& message : parseBuildLog(bytes, {.main = {"/k/k.cl"}, .headers = {{"/k/a.h"}}})) {
        const Location& where = message.where;
        demand(containsText(bytes, message.text));
        demand(where == Location() ||
               (where.line > 0 && where.column > 0 && (where.file == "/k/k.cl" || where.file == "/k/a.h")));
    }
}

} // namespace kp
