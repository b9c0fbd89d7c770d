#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

namespace kp {

/// Host memory between two wide stretches of forbidden addresses. On a CPU device, an access that jumps a buffer's
/// guards then stops the runner with the buffer's name, where it would otherwise corrupt the heap.
class FencedMemory {
public:
    /// What the report of such an access says.
    struct Label {
        std::string name;
        std::size_t origin = 0; ///< Where element 0 is.
        std::size_t elementSize = 1;
        std::uint64_t count = 0;
        bool isSwapped = false; ///< Then `name` lists all that it may have at the moment.
    };

    FencedMemory(std::size_t size, Label label);
    FencedMemory(const FencedMemory&) = delete;
    ~FencedMemory();

    std::byte* data() const;
    /// No kernel may be running.
    void setName(std::string name, bool isSwapped);

    /// Drivers install signal handlers of their own as they load, so this is called before each run.
    static void reportWildAccesses();

private:
    void reportIfNear(const std::byte* address) const;

    std::byte* m_mapping;
    std::size_t m_size;
    Label m_label;
};

} // namespace kp
