#include "jobs/compare/comparison_tables.h"

#include "base/lists.h"
#include "data/number_text.h"

#include <set>

namespace kp {
namespace {

using Cell = std::function<std::string(const DeviceResult&)>;

std::string numberText(std::optional<double> value, std::string_view unit = {}) {
    return value ? humanNumber(*value) + std::string(unit) : "";
}

std::string rateText(std::optional<double> rate, const std::optional<Peaks>& peaks, double Peaks::*peak) {
    return numberText(rate) +
           (rate && peaks ? fmt::format(" ({:.0f}% of {})", 100 * *rate / (*peaks).*peak, humanNumber((*peaks).*peak))
                          : "");
}

std::string timeText(const DeviceResult& result) {
    if (!result.hasRealTimes())
        return result.timing ? humanTime(result.timing->median()) + " (simulated, not real)" : "";
    return describe(*result.timing);
}

void addRow(TextTable& table, const Comparison& comparison, const std::string& heading, const Cell& cell) {
    Strings row = mapped(comparison.devices, cell);
    if (std::ranges::all_of(row, &std::string::empty))
        return;
    row.insert(row.begin(), heading);
    table.push_back(std::move(row));
}

void addMatchRows(TextTable& table, const Comparison& comparison, const std::string& heading,
                  const std::function<const MatchResult*(const DeviceResult&)>& matchOf) {
    addRow(table, comparison, heading, [&](const DeviceResult& result) -> std::string {
        const MatchResult* match = matchOf(result);
        return !match         ? ""
               : match->first ? fmt::format("{} of {} differ, first at {}", match->mismatches, match->values,
                                            match->first->element)
                              : fmt::format("all {} match", match->values);
    });
    for (const auto& [name, kind] :
         {std::pair("absolute", &MatchResult::absolute), std::pair("relative", &MatchResult::relative),
          std::pair("ULP", &MatchResult::ulp)})
        addRow(table, comparison, fmt::format("  worst {} error", name), [&, kind = kind](const DeviceResult& result) {
            const WorstError worst = matchOf(result) ? matchOf(result)->*kind : WorstError();
            return worst.size == 0 ? "" : fmt::format("{:.3g} at {}", worst.size, worst.element);
        });
}

} // namespace

std::string describeChange(const DeviceResult& result) {
    if (!result.change())
        return {};
    return fmt::format("{} ({:+.1f}% from {})", nameOf(*result.change()),
                       100 * (result.timing->median() / result.baseline->median - 1),
                       humanTime(result.baseline->median));
}

TextTable summaryTable(const Comparison& comparison) {
    TextTable table{{"Id"}};
    append(table[0], mapped(comparison.devices, [](const DeviceResult& result) { return result.device.id; }));
    using Result = const DeviceResult&;
    const auto add = [&](const char* heading, const Cell& cell) { addRow(table, comparison, heading, cell); };
    add("Device", [](Result r) { return r.device.label(); });
    add(statusHeading,
        [](Result r) { return std::string(nameOf(r.outcome.status)) + (r.isReference ? " (reference)" : ""); });
    add("Kernel", timeText);
    add("Baseline", describeChange);
    add("Speed-up", [&](Result r) { return numberText(comparison.speedUp(r), "×"); });
    add("GB/s", [](Result r) { return rateText(r.gigabytesPerSecond(), r.peaks, &Peaks::gigabytesPerSecond); });
    add("GFLOP/s", [](Result r) { return rateText(r.gigaflops(), r.peaks, &Peaks::gigaflops); });
    add("Samples", [](Result r) { return r.hasRealTimes() ? describeSampling(*r.timing) : ""; });
    add("Build", [](Result r) { return r.outcome.build ? humanTime(r.outcome.build->milliseconds) : ""; });
    add("Upload", [](Result r) { return r.transfers ? humanTime(r.transfers->uploadMilliseconds) : ""; });
    add("Readback", [](Result r) { return r.transfers ? humanTime(r.transfers->readbackMilliseconds) : ""; });

    const DeviceResult* reference = comparison.reference();
    for (std::size_t index = 0; reference && index < reference->outcome.plan->buffers.size(); ++index) {
        const BufferPlan& buffer = reference->outcome.plan->buffers[index];
        const std::string& name = buffer.name;
        addMatchRows(table, comparison, name + " against expected", [&](Result r) { return r.outcome.matchOf(index); });
        addMatchRows(table, comparison, name + " against " + reference->device.id, [&](Result r) {
            const Difference* difference = findNamed(r.differences, name);
            return difference && (buffer.isWritten || difference->result.first) ? &difference->result : nullptr;
        });
    }
    return table;
}

TextTable propertyTable(const std::vector<DeviceEntry>& devices) {
    TextTable table{{"Property"}};
    append(table[0], mapped(devices, [](const DeviceEntry& device) { return device.id; }));
    const auto add = [&](const std::string& name, const std::function<std::string(const DeviceInfo&)>& valueOf) {
        Strings row{name};
        append(row, mapped(devices, [&](const DeviceEntry& device) { return valueOf(device.info); }));
        if (!std::equal(row.begin() + 2, row.end(), row.begin() + 1))
            table.push_back(std::move(row));
    };
    if (devices.empty())
        return table;
    for (const std::string& name : namesOf(devices.front().info.properties))
        add(name, [&](const DeviceInfo& info) {
            const Property* property = findNamed(info.properties, name);
            return property ? property->value : "";
        });
    std::set<std::string> extensions;
    for (const DeviceEntry& device : devices)
        extensions.insert(device.info.target.extensions.begin(), device.info.target.extensions.end());
    for (const std::string& name : extensions)
        add(name, [&](const DeviceInfo& info) { return contains(info.target.extensions, name) ? "yes" : "no"; });
    return table;
}

ValuesPage valuesAround(const Comparison& comparison, const std::string& buffer, std::uint64_t element) {
    const Outcome& outcome = comparison.reference()->outcome;
    const SharedElements held = valuesOf(outcome, *findNamed(outcome.plan->buffers, buffer));
    const Elements& reference = *held;
    const std::vector<Field>& fields = reference.layout().fields();
    const std::uint64_t reach = std::max<std::uint64_t>(1, 128 / fields.size());
    element = std::min(element, reference.count() - 1);
    const std::uint64_t first = element - std::min(element, reach);
    const Range range{first, std::min(2 * reach, reference.count() - first)};

    ValuesPage page{.table = {{"Element"}}, .first = first, .rowsPerElement = fields.size()};
    for (std::uint64_t index = first; index < range.end(); ++index)
        for (const Field& field : fields)
            page.table.push_back({cellName(buffer, index, field)});
    page.differs.assign(page.table.size(), {false});
    for (const DeviceResult& result : comparison.devices) {
        const Difference* difference = findNamed(result.differences, buffer);
        if (!difference && !result.isReference)
            continue;
        const Bytes bytes = (difference ? *difference->values : reference).read(range);
        const Bytes flags = difference ? difference->matcher->mismatchFlags(range) : Bytes(page.table.size() - 1);
        page.table[0].push_back(result.device.id);
        page.differs[0].push_back(false);
        for (std::size_t row = 0; row < flags.size(); ++row) {
            const Field& field = fields[row % fields.size()];
            const std::size_t offset = row / fields.size() * reference.layout().size() + field.offset;
            page.table[row + 1].push_back(cellText(field, &bytes[offset], Form::Decimal));
            page.differs[row + 1].push_back(flags[row] != std::byte{0});
        }
    }
    return page;
}

std::optional<std::uint64_t> findDifference(const Comparison& comparison, const std::string& buffer, std::uint64_t from,
                                            Direction direction) {
    // Unsigned arithmetic wraps, which puts what lies behind after all that lies ahead.
    const auto distance = [&](std::uint64_t to) {
        return (direction == Direction::Forwards ? to - from : from - to) - 1;
    };
    std::optional<std::uint64_t> best;
    for (const DeviceResult& result : comparison.devices)
        if (const Difference* difference = findNamed(result.differences, buffer))
            if (const auto found = difference->matcher->find(from, direction))
                best = best && distance(*best) < distance(*found) ? best : found;
    return best;
}

} // namespace kp
