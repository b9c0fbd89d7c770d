#include "protocol/wire/encoding.h"

#include "protocol/requests.h"
#include "protocol/wire/cbor_shape.h"

#include <nlohmann/json.hpp>

#include <tuple>

// A message is CBOR. A struct is the list of its members, found by counting them, so a new member cannot be forgotten.

namespace kp {
namespace {

using Json = nlohmann::json;

struct AnyMember {
    template <class T>
    operator T() const; // NOLINT: converts to anything, on purpose
};

template <class T, class... Members>
constexpr std::size_t memberCount() {
    if constexpr (requires { T{Members{}..., AnyMember{}}; })
        return memberCount<T, Members..., AnyMember>();
    else
        return sizeof...(Members);
}

template <class T>
auto membersOf(T& value) {
    constexpr std::size_t count = memberCount<std::remove_const_t<T>>();
#define KP_BIND(n, ...)                                                                                                \
    if constexpr (count == (n)) {                                                                                      \
        auto& [__VA_ARGS__] = value;                                                                                   \
        return std::tie(__VA_ARGS__);                                                                                  \
    } else
    KP_BIND(1, a)
    KP_BIND(2, a, b)
    KP_BIND(3, a, b, c)
    KP_BIND(4, a, b, c, d)
    KP_BIND(5, a, b, c, d, e)
    KP_BIND(6, a, b, c, d, e, f)
    KP_BIND(7, a, b, c, d, e, f, g)
    KP_BIND(8, a, b, c, d, e, f, g, h)
    KP_BIND(9, a, b, c, d, e, f, g, h, i)
    KP_BIND(10, a, b, c, d, e, f, g, h, i, j)
    KP_BIND(11, a, b, c, d, e, f, g, h, i, j, k) {
        static_assert(count == 0, "Add a line above for a struct of this size.");
        return std::tuple();
    }
#undef KP_BIND
}

auto membersOf(const Failure& failure) {
    return std::tie(failure.status, failure.message, failure.ambiguity);
}

auto membersOf(Failure& failure) {
    return std::tie(failure.status, failure.message, failure.ambiguity);
}

template <class T, template <class...> class Template>
constexpr bool isA = false;
template <template <class...> class Template, class... Arguments>
constexpr bool isA<Template<Arguments...>, Template> = true;

template <class T>
Json toJson(const T& value) {
    if constexpr (std::is_same_v<T, Bytes>) {
        return std::string(asText(value));
    } else if constexpr (std::is_same_v<T, long double>) {
        // Two doubles keep every digit, whatever a long double is on the other machine.
        const auto high = static_cast<double>(value);
        return toJson(std::vector{high, std::isfinite(high) ? static_cast<double>(value - high) : 0.0});
    } else if constexpr (std::is_same_v<T, Number>) {
        return std::string(asText(value.toBytes()));
    } else if constexpr (std::is_pointer_v<T>) {
        return toJson(*value);
    } else if constexpr (std::is_scalar_v<T> || std::is_same_v<T, std::string>) {
        return value;
    } else {
        Json list = Json::array();
        const auto add = [&](const auto&... items) { (list.push_back(toJson(items)), ...); };
        if constexpr (isA<T, std::vector>) {
            std::ranges::for_each(value, add);
        } else if constexpr (isA<T, std::optional>) {
            if (value)
                add(*value);
        } else if constexpr (isA<T, std::variant>) {
            std::visit([&](const auto& chosen) { add(value.index(), chosen); }, value);
        } else {
            std::apply(add, membersOf(value));
        }
        return list;
    }
}

template <class T>
void fromJson(const Json& json, T& value);

template <class Variant, std::size_t... Indices>
void variantFromJson(const Json& json, Variant& value, std::index_sequence<Indices...>) {
    std::size_t index = 0;
    fromJson(json.at(0), index);
    if (!((index == Indices && (fromJson(json.at(1), value.template emplace<Indices>()), true)) || ...))
        throw std::out_of_range("unknown kind");
}

template <class T>
void fromJson(const Json& json, T& value) {
    if constexpr (std::is_same_v<T, Bytes>) {
        const auto bytes = asBytes(json.get_ref<const std::string&>());
        value.assign(bytes.begin(), bytes.end());
    } else if constexpr (std::is_same_v<T, long double>) {
        value = static_cast<long double>(json.at(0).get<double>()) + json.at(1).get<double>();
    } else if constexpr (std::is_same_v<T, Number>) {
        value = Number::fromBytes(asBytes(json.get_ref<const std::string&>()));
    } else if constexpr (std::is_scalar_v<T> || std::is_same_v<T, std::string>) {
        if (json.is_number_float() && !std::is_floating_point_v<T>)
            throw std::out_of_range("a fraction for a whole number");
        json.get_to(value);
        if constexpr (std::is_same_v<T, Status>)
            nameOf(value); // Throws for an unknown one: here, and not in the window.
    } else if constexpr (isA<T, std::vector>) {
        value.resize(json.size());
        for (std::size_t index = 0; index < value.size(); ++index)
            fromJson(json.at(index), value[index]);
    } else if constexpr (isA<T, std::optional>) {
        if (!json.empty())
            fromJson(json.at(0), value.emplace());
    } else if constexpr (isA<T, std::variant>) {
        variantFromJson(json, value, std::make_index_sequence<std::variant_size_v<T>>());
    } else {
        [[maybe_unused]] std::size_t index = 0;
        std::apply([&](auto&... members) { (fromJson(json.at(index++), members), ...); }, membersOf(value));
    }
}

} // namespace

template <class Value>
std::string encode(const Value& value) {
    std::string bytes;
    Json::to_cbor(toJson(value), bytes);
    return bytes;
}

template <class Value>
Value decode(std::string_view bytes) {
    try {
        requirePlainCbor(bytes);
        Value value{};
        fromJson(Json::from_cbor(bytes), value);
        return value;
    } catch (const std::exception& error) {
        fail(Status::Crashed, "A message between Kernelpad's programs is damaged: {}", error.what());
    }
}

#define KP_MESSAGE(Value)                                                                                              \
    template std::string encode(const Value&);                                                                         \
    template Value decode(std::string_view);

template std::string encode(const RunnerKinds::Pointer&);
template std::string encode(const AnalyserKinds::Pointer&);
template std::string encode(const InstrumenterKinds::Pointer&);

KP_MESSAGE(Failure)
KP_MESSAGE(AnalyserRequest)
KP_MESSAGE(Analyse::Reply)
KP_MESSAGE(Complete::Reply)
KP_MESSAGE(FindSymbol::Reply)
KP_MESSAGE(Instrument::Reply)
KP_MESSAGE(InstrumenterRequest)
KP_MESSAGE(AddProbes::Reply)
KP_MESSAGE(RunnerRequest)
KP_MESSAGE(Done)
KP_MESSAGE(ListPlatforms::Reply)
KP_MESSAGE(Build::Reply)
KP_MESSAGE(InspectFile::Reply)
KP_MESSAGE(Run::Reply)
KP_MESSAGE(MatchExpected::Reply)
KP_MESSAGE(FindEffects::Reply)
KP_MESSAGE(ReadSlices::Reply)
KP_MESSAGE(FindMismatch::Reply)
KP_MESSAGE(Summarise::Reply)
KP_MESSAGE(Depict::Reply)
KP_MESSAGE(PointAt::Reply)
KP_MESSAGE(SurveyBuffer::Reply)
KP_MESSAGE(FingerprintBuffer::Reply)
KP_MESSAGE(ReadCheckProgress::Reply)
KP_MESSAGE(ReadCheckReport::Reply)
KP_MESSAGE(ReadUnwritten::Reply)
KP_MESSAGE(WhoTouched::Reply)
KP_MESSAGE(CellsOf::Reply)
KP_MESSAGE(ReadRecording::Reply)
KP_MESSAGE(ReadGeneratedCode::Reply)
KP_MESSAGE(Measure::Reply)
KP_MESSAGE(TimeTransfers::Reply)
KP_MESSAGE(MeasurePeaks::Reply)
KP_MESSAGE(DescribeMachine::Reply)

} // namespace kp
