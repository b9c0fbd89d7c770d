#pragma once

#include "setup/tracing/traced_value.h"

namespace kp {

inline Sketch::Guard opposite(Sketch::Guard guard) {
    switch (guard) {
    case Sketch::Guard::Admits: return Sketch::Guard::Excludes;
    case Sketch::Guard::Excludes: return Sketch::Guard::Admits;
    default: return guard;
    }
}

/// Keeps in a Trace what the operations and accesses of traced work-items reveal.
class TraceRecorder {
public:
    /// How the present work-item came to where it is.
    struct Path {
        bool isTentative = false; ///< The code is only tried out; the data that is assumed does not lead here.
        bool dataIsMixed = false; ///< Some loads give the greatest value and some the least.
        Sketch::Guard guard = {}; ///< Of the condition being worked out.
    };
    enum class Access { Load, Store, Count, Exchange };

    explicit TraceRecorder(std::size_t parameters) { trace.reaches.resize(parameters); }

    void beginItem() { m_bytesReadByItem.clear(); }
    void noteQuery(Sketch::Op op, std::size_t axis);
    void noteOperation(const Sketch& node, const TracedValue& a, const TracedValue& b, const Path& path);
    void noteAccess(Access access, const TracedValue& pointer, double size, const Path& path);
    void noteImageAccess(std::size_t parameter, const TracedValue& coordinates, bool mustBeInside, const Path& path);

    /// Where the present work-item first stored in each buffer or local array, or else first loaded.
    using FirstAccesses = std::map<Reach*, std::pair<double, Access>>;

    Trace trace;
    std::map<int, double> arraySizes;
    FirstAccesses* firstAccesses = nullptr; ///< Filled while it is set.

private:
    void noteComparison(const TracedValue& id, const TracedValue& limit, Sketch::Guard keepsBelow);
    void noteEdge(const TracedValue& id, const TracedValue& last);
    void noteLocalAccess(Reach& reach, Access access, double end);
    void noteFactor(const TracedValue& id, const TracedValue& factor);

    std::map<const Reach*, double> m_bytesReadByItem; ///< Of local memory.
    std::set<const Sketch*> m_divisionsByZero;
};

} // namespace kp
