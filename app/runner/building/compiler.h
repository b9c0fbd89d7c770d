#pragma once

#include "base/stopwatch.h"
#include "runner/building/ahead_compiler.h"
#include "runner/building/program_cache.h"

#include <list>
#include <mutex>
#include <shared_mutex>

namespace kp {

struct Program {
    cl::Program handle;
    BuildResult result;
    bool allowsUnevenGroups = false;
    ProgramSource source;
    Stopwatch sinceBuilt;
    bool isProbed = false;

    /// By the name that the user gave it.
    cl::Kernel kernel(const std::string& name) const;
};

/// Whether the source is built in a language that has groups of unequal size, if the device does.
bool asksForUnevenGroups(const ProgramSource& source);

/// Builds programs, on one thread, and keeps the latest ones for any thread to find.
class Compiler {
public:
    explicit Compiler(const Device& device);

    BuildResult build(const ProgramSource& source);
    /// Also launches a kernel of its own, but only if it can have `queueUse` to itself at once.
    void warmUp(std::shared_mutex& queueUse);
    /// Only between runs. The next build() ends it.
    void compileAhead(const Program& program, const std::vector<LaunchSizes>& launches);
    /// Offers these programs to the disk cache.
    void keep(const Strings& keys);
    /// Null if there is none.
    std::shared_ptr<const Program> find(const std::string& key);
    /// Any thread may call it. The program is not kept.
    Program compile(const ProgramSource& source) const;

private:
    Program compileAsGiven(const ProgramSource& source) const;
    std::optional<Program> load(const ProgramSource& source, const std::string& key) const;

    const Device& m_device;
    AheadCompiler m_ahead;
    std::optional<ProgramCache> m_cache;
    mutable std::mutex m_compiling; ///< Two builds of one source would share a folder of headers.
    std::mutex m_mutex;
    std::list<std::shared_ptr<const Program>> m_recent;
};

} // namespace kp
