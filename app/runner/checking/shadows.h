#pragma once

#include "runner/checking/probe_settings.h"

namespace kp {

/// What is remembered of the plan's buffers: which cells any launch has written, and who uses each in the present one.
/// A shadow belongs to a buffer's memory, so a swap takes it along.
class Shadows {
public:
    struct Shadow {              // NOLINT(bugprone-exception-escape): only if the driver fails to release a buffer
        std::uint64_t grain = 0; ///< The bytes of a cell; for an image, one pixel counts as a byte.
        std::uint64_t cells = 0;
        bool isWritten = false; ///< By some launch, as far as is known.
        bool lacksInit = false;
        bool lacksRoom = false;
        std::size_t memory = 0; ///< The buffer that it began as.
        cl::Buffer buffer; ///< Its marks, and then the words of its cells if it is written. Null if it needs neither.

        std::uint64_t cellsAt() const { return cellsIn(cells, sizeof(uint)); }
    };

    enum class Extent { None, WrittenBuffers, AllBuffers };

    Shadows(const Device& device, const ProbedProgram& program, const Plan& plan, const ProbeSettings& settings,
            Extent extent);

    const Shadow& of(std::size_t buffer) const { return m_shadows.at(buffer); }
    /// For a launch that may write it.
    void clearCells(std::size_t buffer) const;
    void exchange(std::size_t first, std::size_t second) { std::swap(m_shadows[first], m_shadows[second]); }
    /// One for each element; empty if it has no marks.
    std::vector<bool> writtenElements(std::size_t buffer, const Storage& storage) const;

private:
    const Device& m_device;
    std::uint64_t m_cellBytes;
    std::vector<Shadow> m_shadows;
};

/// In the units of offsets into it: bytes, or pixels.
std::uint64_t elementSizeOf(const Storage& storage);

} // namespace kp
