#pragma once

#include "runner/device.h"

#include <list>
#include <mutex>

namespace kp {

struct Program {
    cl::Program handle;
    BuildResult result;
    bool allowsUnevenGroups = false;
    ProgramSource source;

    /// By the name that the user gave it.
    cl::Kernel kernel(const std::string& name) const;
};

/// Builds programs, on one thread, and keeps the latest ones for any thread to find.
class Compiler {
public:
    explicit Compiler(const Device& device) : m_device(device) {}

    BuildResult build(const ProgramSource& source);
    void warmUp();
    /// Null if there is none.
    std::shared_ptr<const Program> find(const std::string& key);

private:
    Program compile(const ProgramSource& source) const;

    const Device& m_device;
    std::mutex m_mutex;
    std::list<std::shared_ptr<const Program>> m_recent;
};

} // namespace kp
