#include "runner/checking/wording.h"

#include "base/lists.h"

namespace kp {
namespace {

using SiteKind = ProbeSite::Kind;

std::string_view verbAt(const ProbeSite& site) {
    if (site.kind == SiteKind::Atomic)
        return verbOf(Access::Atomic);
    return verbOf(site.kind == SiteKind::Write ? Access::Write : Access::Read);
}

std::string placeOutside(const std::optional<ProbedArray>& array, const kp_entry& entry) {
    if (!array)
        return "through a pointer that is NULL, or far outside every buffer";
    if (array->name.empty())
        return "outside a string";
    if (array->space == Space::Image) {
        std::array<std::int32_t, 3> at{static_cast<std::int32_t>(entry.offset),
                                       static_cast<std::int32_t>(entry.offset >> 32),
                                       static_cast<std::int32_t>(entry.detail)};
        const std::size_t axes = std::max<std::size_t>(array->shape.size(), at[1] != 0 ? 2 : 1);
        return fmt::format("pixel ({}) of {}, which is {} pixels",
                           join(mapped(std::span(at).first(std::min(axes, at.size())),
                                       [](int along) { return std::to_string(along); }),
                                ", "),
                           array->name, describe(array->shape));
    }
    // A wide access may begin inside the array and end outside it.
    const auto offset = static_cast<std::int64_t>(entry.offset);
    const std::int64_t outside = offset < 0 ? offset : std::max(offset, static_cast<std::int64_t>(array->byteSize()));
    return fmt::format("{}, but {} has {}", array->cellAt(outside), array->name, array->extent());
}

std::string_view meetingAt(const ProbeSite& site) {
    switch (site.kind) {
    case SiteKind::Barrier: return "barrier";
    case SiteKind::Copy: return "copy";
    case SiteKind::Wait: return "wait";
    default: return "group function";
    }
}

/// What a site that looks for one thing has found.
std::pair<Severity, std::string> ownFindingAt(const ProbeSite& site) {
    using enum Severity;
    switch (site.kind) {
    case SiteKind::Overflow:
        return {Warning, fmt::format("overflows in {}. Signed overflow is undefined: use an unsigned or a wider type.",
                                     site.subject)};
    case SiteKind::Division:
        return {Warning, "divides an integer by zero, which gives a different result on each device."};
    case SiteKind::Conversion:
        return {Warning,
                fmt::format("converts a value that is out of the range of {0}. Clamp it, or use convert_{0}_sat.",
                            site.subject)};
    case SiteKind::NarrowProduct:
        return {Warning, fmt::format("gives {} an operand of more than 24 bits, so the result depends on the device.",
                                     site.subject)};
    case SiteKind::NaN: return {Note, fmt::format("makes the first NaN from numbers, in {}.", site.subject)};
    case SiteKind::Sampler: return {Warning, site.subject + ", which is undefined."};
    case SiteKind::UnwaitedCopy:
        return {Error, "ends before its group has waited for this copy. Call wait_group_events."};
    default:
        return {Error, fmt::format("gives this {0} other arguments than the first of its group does: {0} divergence. "
                                   "All must give the same.",
                                   meetingAt(site))};
    }
}

std::string deedOf(const ProbedLaunch& launch, const kp_entry& entry) {
    const ProbeSite& site = launch.siteOf(entry);
    const std::optional<ProbedArray> array = launch.arrayOf(entry.object);
    const auto offset = static_cast<std::int64_t>(entry.offset);
    const std::string cell = array ? array->cellAt(offset) : site.subject;
    switch (entry.what) {
    case KP_OUTSIDE: return fmt::format("{} {}.", verbAt(site), placeOutside(array, entry));
    case KP_OUTSIDE_ROW:
        return fmt::format("{} at index {} of a row or member array that has {}.", verbAt(site), offset,
                           counted(entry.detail, "element"));
    case KP_MISALIGNED:
        return fmt::format("{} at byte {} of {}, which is misaligned: this type needs a multiple of {}.", verbAt(site),
                           offset, array ? array->name : "its memory", site.bound);
    case KP_UNSET:
        return fmt::format("reads {}, which is uninitialised: nothing has written it yet.",
                           cell.empty() ? "a value" : cell);
    default: break;
    }
    if (site.kind == SiteKind::Wait)
        return "waits for an event that no copy has made.";
    const bool isReadOnly =
        array && array->buffer && contains(launch.plan->buffers[*array->buffer].storage.flags, MemoryFlag::ReadOnly);
    return isReadOnly ? "writes a buffer whose flags say READ_ONLY." : "reads a buffer whose flags say WRITE_ONLY.";
}

std::string doerOf(const ProbedLaunch& launch, const kp_entry& touch) {
    return touch.copy != 0 ? "a group copy" : "work-item " + launch.nameOf(touch.item);
}

std::string adviceOnRace(const ProbedArray& array, const kp_entry& first, const kp_entry& second) {
    if (first.group != second.group)
        return "They are in different groups, which no barrier can order: use an atomic function or a second launch.";
    const kp_entry& copy = first.copy != 0 ? first : second;
    const kp_entry& other = first.copy != 0 ? second : first;
    if (copy.copy != 0 && other.events >= copy.events)
        return "No wait_group_events lies between them.";
    return fmt::format("No barrier(CLK_{}_MEM_FENCE) lies between them.",
                       array.space == Space::Local ? "LOCAL" : "GLOBAL");
}

} // namespace

Message describeFinding(const ProbedLaunch& launch, const kp_entry& entry) {
    const ProbeSite& site = launch.siteOf(entry);
    if (entry.what == KP_UNPROMISED_ZERO) {
        const ProbedArray array = launch.arrayOf(entry.object).value_or(ProbedArray());
        return {Severity::Note,
                fmt::format("{} is read before anything wrote it, and {} has no init. Kernelpad starts it as zeros, "
                            "but OpenCL does not promise them.",
                            array.cellAt(static_cast<std::int64_t>(entry.offset)), array.name),
                site.where};
    }
    const auto [severity, deed] =
        entry.what == KP_OWN ? ownFindingAt(site) : std::pair(Severity::Error, deedOf(launch, entry));
    return {severity, fmt::format("Work-item {} {}", launch.nameOf(entry.item), deed), site.where};
}

Message describeSplit(const ProbedLaunch& launch, const kp_entry& entry, const std::set<std::uint64_t>& items,
                      const ProbeSite* other) {
    const ProbeSite& site = launch.siteOf(entry);
    if (other)
        return {.text = fmt::format("Work-item {1} comes to this {0} while others of its group are at a different one, "
                                    "on {2}: {0} divergence. All must reach the same {0}, with the same arguments.",
                                    meetingAt(site), launch.nameOf(*items.begin()), lineOf(other->where, site.where)),
                .where = site.where,
                .related = other->where};
    return {Severity::Error,
            fmt::format(
                "Only {0} of the {1} work-items of group {2} reach this {3}: {3} divergence. Either all or none must.",
                items.size(), entry.detail, describeId(LaunchSizes{launch.groups()}.idOf(entry.group)),
                meetingAt(site)),
            site.where};
}

Message describeRace(const ProbedLaunch& launch, const kp_entry& first, const kp_entry& second) {
    const ProbedArray array = launch.arrayOf(first.object).value_or(ProbedArray());
    const Location& here = launch.siteOf(first).where;
    const Location& there = launch.siteOf(second).where;
    return {.text = fmt::format("Data race: {} {} {} on {}, and {} {} it on {}. {}", doerOf(launch, first),
                                verbOf(accessOf(first)),
                                array.cellAt(static_cast<std::int64_t>(std::max(first.offset, second.offset))),
                                lineOf(here, here), doerOf(launch, second), verbOf(accessOf(second)),
                                lineOf(there, here), adviceOnRace(array, first, second)),
            .where = here,
            .related = there};
}

Message describeLoneRace(const ProbedLaunch& launch, const kp_entry& entry) {
    return {Severity::Error,
            fmt::format(
                "Data race: work-item {} {} {}, and nothing orders that with another work-item's use of it.",
                launch.nameOf(entry.item), verbOf(accessOf(entry)),
                launch.arrayOf(entry.object).value_or(ProbedArray()).cellAt(static_cast<std::int64_t>(entry.offset))),
            launch.siteOf(entry).where};
}

} // namespace kp
