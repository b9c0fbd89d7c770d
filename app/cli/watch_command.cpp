#include "base/lists.h"
#include "cli/options.h"
#include "cli/outcome_report.h"
#include "data/number_text.h"
#include "jobs/watch/watch_job.h"

namespace kp {
namespace {

constexpr std::uint64_t textItems = 64;
constexpr std::uint64_t textPasses = 12;

Json jsonOf(const WatchResult& result) {
    const Layout layout(result.type);
    Json items = Json::array();
    for (std::uint64_t item = 0; item < result.recording.items; ++item) {
        Json& passes = items.emplace_back(Json::array());
        while (const std::byte* value = result.value(item, passes.size())) {
            const auto lanes = mapped(layout.fields(),
                                      [&](const Field& lane) { return kp::jsonOf(lane.scalar, value + lane.offset); });
            passes.push_back(lanes.size() == 1 ? lanes.front() : Json(lanes));
        }
    }
    return items;
}

std::string textOf(const WatchResult& result) {
    const Layout layout(result.type);
    const Recording& recording = result.recording;
    std::string text;
    for (std::uint64_t item = 0; item < std::min(recording.items, textItems); ++item) {
        Strings passes;
        while (const std::byte* value = passes.size() < textPasses ? result.value(item, passes.size()) : nullptr) {
            const Strings lanes = mapped(
                layout.fields(), [&](const Field& lane) { return decimalText(lane.scalar, value + lane.offset); });
            passes.push_back(lanes.size() == 1 ? lanes.front() : "(" + join(lanes, " ") + ")");
        }
        text += fmt::format("  work-item {}: {}{}\n", describeId(recording.sizes.idOf(item)),
                            passes.empty() ? "never came by" : join(passes, " "),
                            result.visits(item) > passes.size() ? " …" : "");
    }
    if (recording.items > textItems)
        text += fmt::format("  … and {} more, which --json gives\n", recording.items - textItems);
    return text;
}

void addResult(Report& report, const WatchResult& result, const CommandOptions& options) {
    const Recording& recording = result.recording;
    report.fields.update({{"type", result.type.name},
                          {"kernel", recording.kernel},
                          {"launches", recording.launches},
                          {"global", recording.sizes.global},
                          {"local", recording.sizes.local},
                          {"cut", !result.describeCut().empty()}});
    if (options.json)
        report.fields["values"] = jsonOf(result);
    else
        report.text.insert(0, fmt::format("{} ({}) before line {}, in launch {} of {}\n{}", options.expression,
                                          result.type.name, options.line, options.launch, recording.launches,
                                          textOf(result)));
}

} // namespace

int watchCommand(const CommandOptions& options) {
    AnalyserClient analyser;
    const std::string& file = options.files.at(0);
    std::string deviceName;
    WatchOutcome watched;
    try {
        if (options.launch == 0)
            refuse("--launch counts from 1.");
        std::list<DeviceLink> devices = openDevices(options);
        if (devices.size() > 1)
            refuse("watch takes one device, but --device matches {}.", devices.size());
        deviceName = devices.front().device().info.name;
        const Location where{options.header.empty() ? "" : resolvedPath(options.header), options.line};
        watched = watchExpression(analyser, devices.front(), loadProject(file, options),
                                  {where, options.expression, options.launch - 1}, jobOptionsOf(options));
    } catch (const std::exception&) {
        watched.outcome.add(currentFailure());
    }
    Report report = reportOf(watched.outcome, file, deviceName, options.json);
    report.fields["values"] = Json::array();
    if (watched.result)
        addResult(report, *watched.result, options);
    report.print(options.json);
    return exitCodeOf(report.status);
}

} // namespace kp
