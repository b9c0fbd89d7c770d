#pragma once

#include <variant>

namespace kp {

template <class... Kinds>
struct RequestKinds {
    using Value = std::variant<Kinds...>;
    /// Travels as a Value, but a sender needs to know only the kind that it sends.
    using Pointer = std::variant<const Kinds*...>;
};

/// What a runner can be asked. Each request names the type of its reply.
using RunnerKinds =
    RequestKinds<struct ListPlatforms, struct OpenDevice, struct Build, struct WarmUp, struct InspectFile,
                 struct LoadPlan, struct Run, struct MatchExpected, struct ReadSlices, struct FindMismatch,
                 struct Summarise, struct PrepareCheck, struct ReadCheckProgress, struct ReadCheckReport,
                 struct ReadUnwritten, struct WhoTouched, struct CellsOf, struct ReadRecording,
                 struct ReadGeneratedCode, struct Measure, struct TimeTransfers, struct MeasurePeaks,
                 struct DescribeMachine, struct UseDriver, struct StoreFile, struct CompileAhead, struct KeepPrograms,
                 struct Depict, struct PointAt, struct FindEffects, struct SurveyBuffer, struct FingerprintBuffer>;

using AnalyserKinds = RequestKinds<struct Analyse, struct Complete, struct FindSymbol, struct Instrument>;
using InstrumenterKinds = RequestKinds<struct AddProbes>;

} // namespace kp
