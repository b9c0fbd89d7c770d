#include "cli/outcome_report.h"

#include "data/number_text.h"
#include "workers/remote_elements.h"

#include <charconv>
#include <cmath>

namespace kp {
namespace {

constexpr std::size_t jsonValues = 4096;
constexpr std::size_t textValues = 12;
constexpr std::size_t textCharacters = 200;

/// Calls `visit` for the buffer's first `limit` scalars.
void forFirstValues(const Elements& elements, std::size_t limit,
                    const std::function<void(const Field&, const std::byte*)>& visit) {
    const std::vector<Field>& fields = elements.layout().fields();
    const Bytes bytes =
        elements.read({0, std::min<std::uint64_t>(elements.count(), (limit + fields.size() - 1) / fields.size())});
    for (std::size_t index = 0; index < limit && index / fields.size() < elements.count(); ++index) {
        const Field& field = fields[index % fields.size()];
        visit(field, &bytes[index / fields.size() * elements.layout().size() + field.offset]);
    }
}

Json jsonOf(const Elements& elements, const MatchResult* match) {
    Json values = Json::array();
    forFirstValues(elements, jsonValues, [&](const Field& field, const std::byte* value) {
        values.push_back(kp::jsonOf(field.scalar, value));
    });
    return {{"type", elements.layout().type().name},
            {"shape", elements.shape()},
            {"values", std::move(values)},
            {"mismatches", match ? match->mismatches : 0}};
}

std::string textOf(const Elements& elements, bool asText) {
    const std::vector<Field>& fields = elements.layout().fields();
    const std::size_t limit = asText ? textCharacters : textValues;
    std::string text;
    forFirstValues(elements, limit, [&](const Field& field, const std::byte* value) {
        const bool grouped = fields.size() > 1 && !asText;
        text += text.empty() || asText ? "" : " ";
        text += grouped && &field == &fields.front() ? "(" : "";
        text += cellText(field, value, asText ? Form::Text : Form::Decimal);
        text += grouped && &field == &fields.back() ? ")" : "";
    });
    return (asText ? '"' + text + '"' : text) + (elements.count() * fields.size() > limit ? " …" : "");
}

void addBuffers(Report& report, const Outcome& outcome, bool asJson) {
    const std::vector<BufferPlan>& buffers = outcome.plan->buffers;
    std::size_t nameWidth = 0;
    std::size_t typeWidth = 0;
    for (const BufferPlan& buffer : buffers) {
        nameWidth = std::max(nameWidth, buffer.name.size());
        typeWidth = std::max(typeWidth, describe(buffer.storage.type, buffer.storage.shape).size());
    }
    for (std::size_t index = 0; index < buffers.size(); ++index) {
        const BufferPlan& buffer = buffers[index];
        const RemoteElements elements(outcome.runner, *outcome.plan, index, Role::Present);
        if (asJson)
            report.fields["buffers"][buffer.name] = jsonOf(elements, outcome.matchOf(index));
        else
            report.text += fmt::format("  {:<{}}  {:<{}}  {}\n", buffer.name, nameWidth,
                                       describe(buffer.storage.type, buffer.storage.shape), typeWidth,
                                       textOf(elements, buffer.isText && sizeOf(buffer.storage.type.scalar) == 1 &&
                                                            !buffer.storage.type.isRecord()));
    }
}

void addTimes(Report& report, const Outcome& outcome) {
    const RunResult& run = *outcome.run;
    report.fields["kernel_ms"] = run.milliseconds();
    report.fields["host_clock"] = run.usesHostClock();
    report.fields["steps_ms"] = run.hostMilliseconds;
    forEachStep(outcome.plan->steps, [&](const StepPlan& step) {
        const auto time = std::ranges::find(run.steps, step.id, &StepTime::step);
        if (time == run.steps.end())
            return;
        const bool isTimed = !run.usesHostClock();
        report.fields["steps"].push_back({{"kernel", step.launch()->kernel},
                                          {"launches", time->launches},
                                          {"ms", isTimed ? Json(time->milliseconds) : Json()}});
        if (run.steps.size() > 1 || time->launches > 1)
            report.text += fmt::format("  {} × {}{}\n", time->launches, step.launch()->kernel,
                                       isTimed ? ": " + humanTime(time->milliseconds) : "");
    });
}

} // namespace

Json jsonOf(Scalar scalar, const std::byte* value) {
    if (!isFloating(scalar)) {
        const Number number = Number::load(scalar, value);
        return isSigned(scalar) ? Json(static_cast<std::int64_t>(*number.asWhole())) : Json(number.asCount());
    }
    // Through its own shortest text, or 0.1f would get the digits of a double.
    const std::string text = decimalText(scalar, value);
    double shortest = 0;
    std::from_chars(text.data(), text.data() + text.size(), shortest);
    return std::isfinite(shortest) ? Json(shortest) : Json(text);
}

Report reportOf(const Outcome& outcome, const std::string& file, const std::string& device, bool asJson) {
    const std::string printed = outcome.runner ? outcome.runner->takePrinted() : "";
    Report report{outcome.status,
                  outcome.messages,
                  {{"file", file}, {"device", device}, {"printf", printed}, {"buffers", Json::object()}}};
    report.text = printed + (printed.empty() || printed.ends_with('\n') ? "" : "\n");
    if (outcome.build) {
        report.fields["build_ms"] = outcome.build->milliseconds;
        report.fields["build_log"] = outcome.build->log;
    }
    if (outcome.run) {
        try {
            addBuffers(report, outcome, asJson);
            if (!outcome.check)
                addTimes(report, outcome);
        } catch (const Failure& failure) {
            report.add(failure);
        }
    }
    report.text += fmt::format("{}: {}{}{}\n", nameOf(report.status), file, device.empty() ? "" : " on " + device,
                               outcome.run ? " · " + outcome.summary() : "");
    return report;
}

int forEachFileAndDevice(const CommandOptions& options,
                         const std::function<Report(const std::string&, DeviceLink&)>& work,
                         const std::function<void()>& finish) {
    Status worst = Status::Ok;
    const auto print = [&](const Report& report) {
        report.print(options.json);
        worst = std::max(worst, report.status);
    };
    std::list<DeviceLink> devices;
    Outcome unopened;
    try {
        devices = openDevices(options);
    } catch (const Failure& failure) {
        unopened.add(failure);
    }
    for (const std::string& file : options.files) {
        if (devices.empty())
            print(reportOf(unopened, file, "", options.json));
        for (DeviceLink& device : devices)
            print(work(file, device));
    }
    finish();
    return exitCodeOf(worst);
}

} // namespace kp
