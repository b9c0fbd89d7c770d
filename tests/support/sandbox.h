#pragma once

#include "base/files.h"
#include "support/checks.h"

#include <nlohmann/json.hpp>

namespace kp {

/// What a program printed and returned.
struct Answer {
    int exitCode = -1;
    std::string output;
    std::string errors;
    std::vector<nlohmann::json> lines; ///< With --json.

    /// The value at a JSON pointer in the last line, as compact JSON.
    std::string at(const std::string& pointer) const;
    std::string values(const std::string& buffer) const { return at("/buffers/" + buffer + "/values"); }
    /// The status, then each message as "severity:line: text".
    std::string said() const;
};

/// A temporary folder, with a space and a non-ASCII letter in its name, in which to write files and run programs.
class Sandbox {
public:
    Sandbox();

    Path path(const std::string& name = {}) const { return name.empty() ? m_path : m_path / name; }
    Path write(const std::string& name, std::string_view bytes) const;
    std::string read(const std::string& name) const;

    /// Each of `environment` is NAME=VALUE.
    Answer execute(const std::string& program, const Strings& arguments, const Strings& environment = {}) const;
    /// Runs kernelpad with --json. The arguments are split at spaces.
    Answer kernelpad(const std::string& arguments, const Strings& environment = {}) const;
    /// Writes k.cl and, unless it is empty, k.run.toml; then runs them.
    Answer run(std::string_view source, std::string_view setup, const std::string& options = {}) const;

private:
    TemporaryFolder m_folder;
    Path m_path;
};

} // namespace kp

#define VERIFY_STATUS(answer, status)                                                                                  \
    do {                                                                                                               \
        const std::string said = (answer).said();                                                                      \
        QVERIFY2(said.starts_with(std::string(status) + "\n"), said.c_str());                                          \
    } while (false)
