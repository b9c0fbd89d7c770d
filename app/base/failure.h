#pragma once

#include "base/fix.h"

#include <fmt/core.h>

#include <cstdint>
#include <exception>
#include <optional>
#include <string>
#include <vector>

namespace kp {

/// In order of gravity, so that the worst of several is their maximum.
enum class Status { Ok, Mismatch, Fault, Invalid, BuildError, Crashed, Timeout, Unsupported };

std::string_view nameOf(Status status);
int exitCodeOf(Status status);

enum class Severity { Note, Warning, Error };

std::string_view nameOf(Severity severity);

struct Message {
    Severity severity = Severity::Error;
    std::string text;
    Location where;
    std::vector<Fix> fixes;
    Location related; ///< The other side of a race, the other barrier, or the earlier declaration.
    Location start;   ///< With `end`, the text to underline, if that is known. It includes `where`.
    Location end;

    bool operator==(const Message&) const = default;
};

using Messages = std::vector<Message>;

bool hasErrors(const Messages& messages);

/// What a data file leaves open, and the key of that name beside it in the setup would settle.
enum class Ambiguity { None, Decimal, Heading, Member };

/// Everything that ends a job early, worded for the user.
struct Failure : std::exception {
    Status status = Status::Invalid;
    Message message;
    Ambiguity ambiguity = Ambiguity::None;

    Failure() = default;
    Failure(Status status, std::string text, Location where = {}, std::vector<Fix> fixes = {});

    const char* what() const noexcept override { return message.text.c_str(); }
};

template <class... Args>
[[noreturn]] void fail(Status status, fmt::format_string<Args...> format, Args&&... args) {
    throw Failure(status, fmt::format(format, std::forward<Args>(args)...));
}

/// Fails because the input is wrong.
template <class... Args>
[[noreturn]] void refuse(fmt::format_string<Args...> format, Args&&... args) {
    fail(Status::Invalid, format, std::forward<Args>(args)...);
}

/// Runs `work`; a failure in it gains `subject` as a prefix, and `where` unless it has a place already.
template <class Work>
decltype(auto) within(std::string_view subject, const Location& where, Work&& work) {
    try {
        return work();
    } catch (Failure& failure) {
        if (!subject.empty())
            failure.message.text = fmt::format("{}: {}", subject, failure.message.text);
        if (failure.message.where.line == 0 && !where.file.empty())
            failure.message.where = where;
        throw;
    }
}

/// The exception being handled, as a Failure. Call it only in a catch block.
Failure currentFailure();

} // namespace kp
