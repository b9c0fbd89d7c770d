#include "runner/checking/findings.h"

#include "base/lists.h"
#include "runner/checking/wording.h"

namespace kp {
namespace {

/// The work-items of one group that came to a place where not all did.
struct Split {
    kp_entry first;
    std::set<std::uint64_t> items;
};

/// Each site's first, in its lowest group; in the order in which they happened.
std::vector<Split> splitsIn(const LaunchLog& log) {
    const auto when = [](const kp_entry& entry) { return std::pair(entry.group, entry.clock); };
    std::map<uint, Split> bySite;
    for (const kp_entry& entry : log.entries) {
        if (entry.what != KP_SPLIT)
            continue;
        Split& split = bySite.try_emplace(entry.site, Split{entry}).first->second;
        if (when(entry) < when(split.first))
            split = {entry};
        if (when(entry) == when(split.first))
            split.items.insert(entry.item);
    }
    std::vector<Split> splits = mapped(bySite, [](const auto& entry) { return entry.second; });
    std::ranges::sort(splits, {}, [&](const Split& split) { return when(split.first); });
    return splits;
}

bool completes(const Split& one, const Split& other) {
    return one.first.group == other.first.group && one.items.size() + other.items.size() == one.first.detail &&
           std::ranges::none_of(other.items, [&](std::uint64_t item) { return one.items.contains(item); });
}

} // namespace

void Findings::keep(const Key& key, Finding finding) {
    const auto [place, isNew] = m_found.try_emplace(key, finding);
    if (isNew)
        return;
    finding.times = place->second.times += finding.times;
    if (finding.rank < place->second.rank)
        place->second = std::move(finding);
}

void Findings::addEntry(const ProbedLaunch& launch, const kp_entry& entry, std::uint64_t times) {
    const ProbeSite& site = launch.siteOf(entry);
    if (entry.what == KP_UNFOLLOWED) {
        if (const Unchecked gap{site.where, "a read through a pointer to a constant that Check lost track of"};
            !contains(m_unchecked, gap))
            m_unchecked.push_back(gap);
        return;
    }
    const std::optional<ProbedArray> array = launch.arrayOf(entry.object);
    const std::string name = array ? array->name : "";
    Key key{entry.what, site.kind, wholeLineOf(site.where)};
    Finding finding{{launch.number, entry.item, entry.site}, describeFinding(launch, entry), name, times};
    if (entry.what == KP_UNSET)
        key.kind = ProbeSite::Kind::Read;
    if (entry.what == KP_UNPROMISED_ZERO || (entry.what == KP_UNSET && array && array->space == Space::Local)) {
        // Once for the array: later reads of it depend on what the first led to.
        key = {entry.what, {}, {}, name};
        finding.rank = {launch.number, entry.site, entry.what == KP_UNSET ? entry.item : entry.offset};
        finding.times = 0;
    } else if (site.kind == ProbeSite::Kind::NaN) {
        key.line = {};
        finding.times = 0;
    }
    keep(key, std::move(finding));
}

void Findings::addSplits(const ProbedLaunch& launch, const LaunchLog& log) {
    const std::vector<Split> splits = splitsIn(log);
    for (std::size_t index = 0; index < splits.size(); ++index) {
        const Split& split = splits[index];
        const bool hasOther = index + 1 < splits.size() && completes(split, splits[index + 1]);
        const ProbeSite* other = hasOther ? &launch.siteOf(splits[++index].first) : nullptr;
        keep({KP_SPLIT, {}, wholeLineOf(launch.siteOf(split.first).where)},
             {{launch.number, 0, split.first.site}, describeSplit(launch, split.first, split.items, other)});
    }
}

void Findings::add(const ProbedLaunch& launch, const LaunchLog& log) {
    std::map<std::pair<uint, uint>, const kp_entry*> lowest;
    const auto rankOf = [](const kp_entry& entry) {
        return entry.what == KP_UNPROMISED_ZERO ? entry.offset : entry.item;
    };
    for (const kp_entry& entry : log.entries)
        if (entry.what < KP_FINDINGS)
            if (const kp_entry*& kept = lowest[{entry.site, entry.what}]; !kept || rankOf(entry) < rankOf(*kept))
                kept = &entry;
    for (const auto& [key, entry] : lowest)
        addEntry(launch, *entry, log.timesOf(*entry));
    addSplits(launch, log);
}

void Findings::addRace(const ProbedLaunch& launch, const std::string& array, Message message) {
    const Key key{KP_RACE, {}, wholeLineOf(message.where), array};
    keep(key, {{launch.number}, std::move(message)});
}

Messages Findings::messages(bool hasSeenAllWrites) const {
    std::vector<const Finding*> said;
    for (const auto& [key, finding] : m_found) {
        const bool isOfUnwritten = key.what == KP_UNSET || key.what == KP_UNPROMISED_ZERO;
        if (!(isOfUnwritten && m_raced.contains(finding.array)) && (hasSeenAllWrites || key.what != KP_UNPROMISED_ZERO))
            said.push_back(&finding);
    }
    std::ranges::stable_sort(said, {}, [](const Finding* finding) {
        return std::tuple(finding->message.severity != Severity::Error, finding->rank[0], finding->message.where);
    });
    constexpr std::size_t mostMessages = 200;
    said.resize(std::min(said.size(), mostMessages));
    return mapped(said, [](const Finding* finding) {
        Message message = finding->message;
        if (finding->times > 1)
            message.text += fmt::format(" ({} times on this line)", finding->times);
        return message;
    });
}

} // namespace kp
