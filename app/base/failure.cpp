#include "base/failure.h"

#include <algorithm>
#include <array>

namespace kp {
namespace {

struct StatusInfo {
    std::string_view name;
    int exitCode;
};

constexpr std::array<StatusInfo, 8> statuses{{{"ok", 0},
                                              {"mismatch", 1},
                                              {"fault", 1},
                                              {"invalid", 2},
                                              {"build-error", 3},
                                              {"crashed", 4},
                                              {"timeout", 4},
                                              {"unsupported", 5}}};

} // namespace

std::string_view nameOf(Status status) {
    return statuses.at(static_cast<std::size_t>(status)).name;
}

int exitCodeOf(Status status) {
    return statuses.at(static_cast<std::size_t>(status)).exitCode;
}

std::string_view nameOf(Severity severity) {
    return severity == Severity::Error ? "error" : severity == Severity::Warning ? "warning" : "note";
}

bool hasErrors(const Messages& messages) {
    return std::ranges::find(messages, Severity::Error, &Message::severity) != messages.end();
}

Failure::Failure(Status status, std::string text, Location where, std::vector<Fix> fixes)
    : status(status), message{Severity::Error, std::move(text), std::move(where), std::move(fixes)} {}

Failure currentFailure() {
    try {
        throw;
    } catch (const Failure& failure) {
        return failure;
    } catch (const std::bad_alloc&) {
        return {Status::Unsupported, "This machine ran out of memory. Try smaller buffers."};
    } catch (const std::exception& error) {
        return {Status::Invalid, error.what()};
    }
}

} // namespace kp
