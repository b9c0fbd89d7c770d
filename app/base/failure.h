#pragma once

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

/// Lines and columns count from 1, columns in bytes; 0 means unknown.
struct Location {
    std::string file;
    int line = 0;
    int column = 0;

    auto operator<=>(const Location&) const = default; // NOLINT(modernize-use-nullptr): clang-tidy 14 misreads it
};

/// Puts `text` in place of what lies from `start` up to, but without, `end`.
struct TextEdit {
    Location start;
    Location end;
    std::string text;

    bool operator==(const TextEdit&) const = default;
};

/// A change that would settle a message, for the window to offer as a link.
struct Fix {
    enum class Kind { SetGlobal, SetLocal, DefineNumber, DefineType, AllowOptions, RemoveBuffer, Check, QuickCheck, EditText };

    Kind kind = Kind::SetGlobal;
    std::string label;
    int step = 0;
    std::string name;
    std::vector<std::uint64_t> sizes;
    std::vector<TextEdit> edits; ///< The last in the file comes first, so they can be applied in order.

    bool operator==(const Fix&) const = default;
};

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

/// Everything that ends a job early, worded for the user.
struct Failure : std::exception {
    Status status = Status::Invalid;
    Message message;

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
