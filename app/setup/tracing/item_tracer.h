#pragma once

#include "setup/tracing/trace_recorder.h"

namespace kp {

/// Runs a kernel's sketch for one work-item at a time.
class ItemTracer {
public:
    /// Which of their possible values buffers seem to hold.
    enum class DataValues { Greatest, Least, GreatestFirst, LeastFirst };

    ItemTracer(const Signature& kernel, const std::vector<KernelInput>& inputs,
               const std::vector<FunctionSketch>& functions, const LaunchValues& launch, TraceRecorder& recorder);

    /// Returns the steps that it took.
    long run(const FunctionSketch& kernel, const PerAxis& position, DataValues data);

private:
    enum class Flow { Onwards, Break, Continue, Return };

    // item_tracer.cpp
    TracedValue call(const FunctionSketch& function, std::vector<TracedValue> arguments);
    TracedValue run(const Sketch& node);
    TracedValue sequence(const Sketch& node);
    TracedValue query(Sketch::Op op, double dimension);
    TracedValue binary(const Sketch& node, const TracedValue& a, const TracedValue& b);
    TracedValue condition(const Sketch& node, Sketch::Guard guard);
    /// Runs code that may or may not be reached, for its accesses alone.
    void tryOut(const Sketch& node);
    TracedValue branch(const Sketch& node);
    void loop(const Sketch& node);

    // item_memory.cpp
    void setVariable(std::size_t slot, TracedValue value);
    TracedValue array(const Sketch& node);
    TracedValue access(const Sketch& node, TraceRecorder::Access kind);
    TracedValue loadFromBuffer(const TracedValue& pointer);
    TracedValue loadFromArray(const TracedValue& pointer, double size);
    TracedValue useImage(const Sketch& node);
    /// What the parameter's fields hold, as one value.
    TracedValue argumentFor(std::size_t parameter, const std::vector<KernelInput>& inputs) const;

    const Signature& m_kernel;
    const std::vector<FunctionSketch>& m_functions;
    const LaunchValues& m_launch;
    TraceRecorder& m_recorder;
    std::vector<TracedValue> m_fieldValues; ///< For each parameter.

    PerAxis m_position{};
    bool m_greatestData = true;
    TraceRecorder::Path m_path;
    std::vector<TracedValue> m_variables;                           ///< Of all the functions that are under way.
    std::size_t m_frame = 0;                                        ///< Where those of the innermost begin.
    std::vector<std::pair<std::size_t, TracedValue>> m_overwritten; ///< By tentative code, to be put back.
    std::map<std::pair<int, double>, TracedValue> m_privateCells;   ///< By array and offset.
    std::map<int, const Sketch*> m_tables;                          ///< Arrays whose items are fixed.
    Inputs m_buffersRead;
    TracedValue m_result;
    Flow m_flow = Flow::Onwards;
    long m_steps = 0;
    int m_depth = 0;
};

} // namespace kp
