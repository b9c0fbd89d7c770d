#include "runner/checking/race_hunt.h"

#include "base/lists.h"
#include "runner/checking/wording.h"

#include <numeric>

namespace kp {
namespace {

using Touches = std::vector<const kp_entry*>;

bool changes(const kp_entry& touch) {
    return (touch.kind & (KP_WRITE | KP_ATOMIC)) != 0;
}

bool kindsClash(const kp_entry& a, const kp_entry& b) {
    const auto isPlain = [](const kp_entry& touch) { return (touch.kind & (KP_READ | KP_WRITE)) != 0; };
    const bool storeOneValue =
        a.kind == KP_WRITE && b.kind == KP_WRITE && a.offset == b.offset && a.detail == b.detail && a.value == b.value;
    return (changes(a) || changes(b)) && (isPlain(a) || isPlain(b)) && !storeOneValue;
}

bool areOrdered(const kp_entry& a, const kp_entry& b) {
    if (a.group != b.group)
        return false;
    if (a.copy != 0 && a.copy == b.copy)
        return true;
    for (const auto& [copy, other] : {std::tie(a, b), std::tie(b, a)})
        if (copy.copy != 0 && other.events >= copy.events)
            return (other.pending >> copy.copy % 32 & 1) == 0;
    const bool isOneItem = a.item == b.item && a.copy == 0 && b.copy == 0;
    return isOneItem || a.clock != b.clock || (a.subGroup == b.subGroup && a.subClock != b.subClock);
}

/// Keeps a few touches of each site and time: enough that one of them races with whatever any would.
Touches representativesOf(const Touches& all) {
    std::map<std::tuple<uint, uint, uint, uint, uint>, Touches> alike;
    Touches kept;
    constexpr std::size_t mostKept = 1024;
    for (const kp_entry* touch : all) {
        Touches& peers = alike[{touch->site, touch->kind, touch->clock, touch->subClock, touch->copy}];
        const auto isNewIn = [&](auto member) {
            return touch->*member != peers[0]->*member &&
                   std::ranges::all_of(peers, [&](const kp_entry* peer) { return peer->*member == peers[0]->*member; });
        };
        if (kept.size() < mostKept && (peers.empty() || isNewIn(&kp_entry::item) || isNewIn(&kp_entry::group) ||
                                       isNewIn(&kp_entry::value) || isNewIn(&kp_entry::subGroup))) {
            peers.push_back(touch);
            kept.push_back(touch);
        }
    }
    return kept;
}

/// One for each line on which a wrong value can arrive.
Messages racesAmong(const ProbedLaunch& launch, const Touches& touches, bool clocksPartThem) {
    std::uint64_t grain = 0;
    for (const kp_entry* touch : touches)
        grain = std::gcd(grain, std::gcd<std::uint64_t>(touch->offset, touch->detail));
    std::map<std::pair<std::uint64_t, uint>, Touches> byCell;
    for (const kp_entry* touch : touches)
        for (std::uint64_t byte = touch->offset; byte < touch->offset + touch->detail; byte += grain)
            byCell[{byte, clocksPartThem ? touch->clock : 0}].push_back(touch);

    const auto rankOf = [](const kp_entry& a, const kp_entry& b) {
        return std::tie(a.clock, a.item, a.site, a.offset, b.item, b.site);
    };
    std::map<Location, std::pair<const kp_entry*, const kp_entry*>> pairs;
    for (const auto& [cell, all] : byCell) {
        const Touches some = representativesOf(all);
        for (const kp_entry* first : some)
            for (const kp_entry* second : some) {
                const bool leads = changes(*second) && (!changes(*first) || std::tie(first->site, second->item) >
                                                                                std::tie(second->site, first->item));
                if (!leads || !kindsClash(*first, *second) || areOrdered(*first, *second))
                    continue;
                auto& kept = pairs[wholeLineOf(launch.siteOf(*first).where)];
                if (!kept.first || rankOf(*first, *second) < rankOf(*kept.first, *kept.second))
                    kept = {first, second};
            }
    }
    return mapped(pairs,
                  [&](const auto& line) { return describeRace(launch, *line.second.first, *line.second.second); });
}

} // namespace

void RaceHunt::suspect(const ProbedLaunch& launch, const LaunchLog& log) {
    for (const kp_entry& entry : log.entries) {
        const std::optional<ProbedArray> array = entry.what == KP_RACE ? launch.arrayOf(entry.object) : std::nullopt;
        if (!array)
            continue;
        const auto rankOf = [&](const kp_entry& race) {
            return array->space == Space::Local ? std::tuple<ulong, uint, ulong>(race.group, race.clock, race.item)
                                                : std::tuple<ulong, uint, ulong>(race.offset, 0, race.item);
        };
        const auto known = std::ranges::find_if(m_suspects, [&](const Suspect& suspect) {
            return suspect.launch.launch == launch.launch && suspect.entry.object == entry.object;
        });
        if (known == m_suspects.end())
            m_suspects.push_back({launch, *array, entry});
        else if (known->launch.number == launch.number && rankOf(entry) < rankOf(known->entry))
            known->entry = entry;
    }
}

void RaceHunt::aim(const ProbedLaunch& launch, std::vector<kp_description>& descriptions) const {
    uint throttles = 0;
    for (const Suspect& suspect : m_suspects) {
        if (suspect.launch.number != launch.number)
            continue;
        const kp_entry& entry = suspect.entry;
        kp_description& watch = descriptions.at(entry.object);
        uint flags = KP_WATCHED;
        if (suspect.array.space == Space::Local) {
            watch.watchedTo = watch.size;
            watch.watchedGroup = entry.group;
            watch.watchedClock = launch.program->traits.hasCopies ? 0 : entry.clock;
        } else {
            watch.watchedFrom = entry.offset;
            watch.watchedTo = entry.offset + 1;
            flags |= throttles < KP_THROTTLES ? KP_THROTTLED : 0;
            watch.watchedGroup = throttles < KP_THROTTLES ? throttles++ : ~0U;
        }
        for (kp_description& alias : descriptions)
            if (alias.id == entry.object && alias.size > 0)
                alias.flags |= flags;
    }
}

void RaceHunt::confirm(const ProbedLaunch& launch, const LaunchLog& log) {
    for (Suspect& suspect : m_suspects) {
        if (suspect.launch.number != launch.number)
            continue;
        Touches touches;
        for (const kp_entry& entry : log.entries)
            if (entry.what == KP_TOUCH && entry.object == suspect.entry.object && entry.detail > 0 &&
                entry.detail <= suspect.array.byteSize())
                touches.push_back(&entry);
        std::ranges::stable_sort(
            touches, {}, [](const kp_entry* touch) { return std::tie(touch->group, touch->clock, touch->item); });
        suspect.races =
            racesAmong(launch, touches, suspect.array.space == Space::Local && !launch.program->traits.hasCopies);
    }
}

void RaceHunt::addTo(Findings& findings) const {
    for (const Suspect& suspect : m_suspects) {
        findings.noteRaceIn(suspect.array.name);
        for (const Message& race :
             suspect.races.empty() ? Messages{describeLoneRace(suspect.launch, suspect.entry)} : suspect.races)
            findings.addRace(suspect.launch, suspect.array.name, race);
    }
}

} // namespace kp
