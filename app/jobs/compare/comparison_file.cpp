#include "jobs/compare/comparison_file.h"

#include "base/lists.h"
#include "jobs/compare/comparison_tables.h"

#include <nlohmann/json.hpp>

#include <cmath>

namespace kp {
namespace {

using Json = nlohmann::ordered_json;

template <class Value>
Json orNull(const std::optional<Value>& value) {
    return value ? Json(*value) : Json();
}

Json jsonOf(const MatchResult& match) {
    Json json{{"mismatches", match.mismatches}, {"first_index", match.first ? Json(match.first->element) : Json()}};
    for (const auto& [name, worst] : {std::pair("max_abs", match.absolute), std::pair("max_rel", match.relative),
                                      std::pair("max_ulp", match.ulp)}) {
        json[name] = std::isfinite(worst.size) ? Json(worst.size) : Json("inf");
        json[std::string(name) + "_index"] = worst.size == 0 ? Json() : Json(worst.element);
    }
    return json;
}

Json jsonOf(const Comparison& comparison, const DeviceResult& result) {
    const Outcome& outcome = result.outcome;
    Json json{{"device", result.device.label()},
              {"id", result.device.id},
              {"status", nameOf(outcome.status)},
              {"reference", result.isReference},
              {"simulated", result.device.info.type == DeviceType::Simulator},
              {"messages", mapped(outcome.messages, [](const Message& message) { return message.text; })},
              {"median_ms", nullptr},
              {"speed_up", orNull(comparison.speedUp(result))},
              {"gb_per_s", orNull(result.gigabytesPerSecond())},
              {"gflop_per_s", orNull(result.gigaflops())},
              {"buffers", Json::object()}};
    if (result.timing)
        json.update(kp::jsonOf(*result.timing));
    if (result.change())
        json["baseline"] = {{"median_ms", result.baseline->median}, {"change", nameOf(*result.change())}};
    if (result.peaks)
        json["peaks"] = kp::jsonOf(*result.peaks);
    if (outcome.build)
        json["build_ms"] = outcome.build->milliseconds;
    if (result.transfers) {
        json["upload_ms"] = result.transfers->uploadMilliseconds;
        json["readback_ms"] = result.transfers->readbackMilliseconds;
    }
    if (result.isReference)
        for (const std::string& name : namesOf(outcome.plan->buffers))
            json["buffers"][name] = jsonOf(MatchResult());
    for (const Difference& difference : result.differences)
        json["buffers"][difference.name] = jsonOf(difference.result);
    for (const BufferMatch& match : outcome.matches.value_or(std::vector<BufferMatch>()))
        json["expected"][outcome.plan->buffers.at(match.buffer).name] = jsonOf(match.result);
    return json;
}

std::string textOf(const Comparison& comparison, const std::string& ending) {
    if (ending == ".json")
        return kp::jsonOf(comparison).dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
    TextTable table = summaryTable(comparison);
    if (ending == ".md") {
        const auto item = [](const Message& message) { return "\n- " + markdownEscaped(message.text) + "\n"; };
        return markdownText(table) + join(mapped(comparison.messages(), item), "");
    }
    table.push_back({"Messages"});
    for (const DeviceResult& result : comparison.devices)
        table.back().push_back(join(mapped(result.outcome.messages, [](auto& message) { return message.text; }), "\n"));
    return std::string(byteOrderMark) + csvText(table);
}

TimedWork timedWorkIn(const Json& saved) {
    TimedWork work;
    if (const auto timed = saved.find("timed"); timed != saved.end()) {
        timed->at("source").get_to(work.source);
        timed->at("kernels").get_to(work.kernels);
        timed->at("buffers").get_to(work.buffers);
        return work;
    }
    // Version 1 named only the buffers.
    for (const Json& device : saved.at("devices"))
        for (const auto& buffer : device.at("buffers").items())
            work.buffers[buffer.key()];
    return work;
}

Estimate estimateIn(const Json& device, const Path& path) {
    const Estimate estimate{device.at("median_ms"), device.at("median_low_ms"), device.at("median_high_ms")};
    if (!(estimate.median > 0))
        refuse("{} has a time of {} ms, which cannot be a baseline.", inQuotes(path.string()), estimate.median);
    return estimate;
}

} // namespace

Json jsonOf(const Timing& timing) {
    const Estimate estimate = timing.estimate();
    return {{"median_ms", estimate.median},
            {"median_low_ms", estimate.low},
            {"median_high_ms", estimate.high},
            {"spread", timing.spread()},
            {"samples", timing.samples.size()},
            {"sampling", samplingEndOf(timing)},
            {"clock", timing.usesHostClock ? "host" : "events"}};
}

Json jsonOf(const Peaks& peaks) {
    return {{"gb_per_s", peaks.gigabytesPerSecond}, {"gflop_per_s", peaks.gigaflops}};
}

Json jsonOf(const Comparison& comparison) {
    const TimedWork& work = comparison.work;
    return {{"status", nameOf(comparison.status())},
            {"timed", {{"source", work.source}, {"kernels", work.kernels}, {"buffers", work.buffers}}},
            {"devices", mapped(comparison.devices, [&](auto& result) { return jsonOf(comparison, result); })}};
}

void requireComparisonFormat(const Path& path) {
    if (!contains(Strings{".csv", ".json", ".md"}, lowerCase(path.extension().string())))
        refuse("A comparison is saved as .csv, .json or .md, and {} is none of them.", inQuotes(path.string()));
}

void saveComparison(const Path& path, const Comparison& comparison) {
    requireComparisonFormat(path);
    writeFile(path, textOf(comparison, lowerCase(path.extension().string())));
}

Baseline loadBaseline(const Path& path) {
    try {
        const Json saved = Json::parse(readText(path));
        Baseline baseline{timedWorkIn(saved)};
        for (const Json& device : saved.at("devices"))
            if (!device.at("median_ms").is_null())
                baseline.times[device.at("id")] = estimateIn(device, path);
        if (baseline.empty())
            refuse("{} holds no times, so it cannot be a baseline.", inQuotes(path.string()));
        return baseline;
    } catch (const Json::exception&) {
        refuse("{} is not a comparison that was saved as JSON.", inQuotes(path.string()));
    }
}

} // namespace kp
