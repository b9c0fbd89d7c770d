// The probes' runtime, part 5: what a group does together.
//
// All work-items walk through the statements that hold barriers, whichever way their own conditions go. Each has a flag,
// `isOn`, that says whether it is really there. So no barrier of the probed kernel is ever missed, and a vote at each of
// the user's tells who would have missed it.

#define KP_SOME_ARE 1u
#define KP_SOME_ARE_NOT 2u
#define KP_BOTH_FENCES (CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)

// Two ballot boxes take turns, so that none is written while a slow work-item still reads it.
KP_ALWAYS uint kp_vote(KP_STATE, bool isOn) {
    const uint vote = ++kp->votes;
    volatile KP_AREA uint* box = kp->area + vote % 2 * 2;
    box[!isOn] = vote;
    barrier(KP_BOTH_FENCES);
    return (box[0] == vote ? KP_SOME_ARE : 0) | (box[1] == vote ? KP_SOME_ARE_NOT : 0);
}

// Each of those that came is logged, for the lowest group, so that the runner can count them.
KP_RARE void kp_report_split(kp_record record, uint site, ulong item, uint group, uint vote, uint members) {
    volatile global uint* tally = KP_WORDS(record, talliesAt) + 2 * (site * KP_FINDINGS + KP_OUTSIDE);
    global struct kp_entry* entry = !record->isReplay && kp_is_lowest(tally, group, true) ? kp_new_entry(record, site, KP_SPLIT, item, KP_NOTHING) : 0;
    if (entry) {
        entry->group = group;
        entry->clock = vote;
        entry->detail = members;
    }
}

// Returns the vote.
KP_ALWAYS uint kp_meet(KP_STATE, uint site, bool isOn) {
    const uint vote = kp_vote(kp, isOn);
    // Only the first few, as after one split the rest may follow from it.
    if (KP_UNLIKELY(vote == (KP_SOME_ARE | KP_SOME_ARE_NOT)) && ++kp->hasSplit <= 4 && isOn)
        kp_report_split(kp->record, site, kp->item, kp->group, kp->votes, kp_members());
    return vote;
}

KP_ALWAYS void kp_barrier(KP_STATE, uint site, bool isOn, uint fences) {
    const bool isMet = kp_meet(kp, site, isOn) & KP_SOME_ARE;
    if (isMet && fences & CLK_LOCAL_MEM_FENCE) {
        ++kp->localClock.group;
        kp->localClock.subGroup = 0;
    }
    if (isMet && fences & CLK_GLOBAL_MEM_FENCE) {
        ++kp->globalClock.group;
        kp->globalClock.subGroup = 0;
    }
}

KP_ALWAYS void kp_pass_sub_group_barrier(KP_STATE, uint fences) {
    kp->localClock.subGroup += (fences & CLK_LOCAL_MEM_FENCE) != 0;
    kp->globalClock.subGroup += (fences & CLK_GLOBAL_MEM_FENCE) != 0;
}

#if KP_COPIES

#define KP_MIX(hash, number) ((hash) * 16777619u ^ (uint)(number) ^ (uint)((ulong)(number) >> 32))

// Whether all have come. Those whose arguments differ from the first work-item's are reported.
KP_ALWAYS bool kp_meet_alike(KP_STATE, uint site, bool isOn, uint arguments) {
    volatile KP_AREA uint* first = kp->area + 4 + kp->votes % 2;
    if (kp->member == 0)
        *first = arguments;
    const bool haveAllCome = kp_meet(kp, site, isOn) == KP_SOME_ARE;
    if (haveAllCome && *first != arguments)
        kp_blame(kp->record, site, KP_OWN, kp->item, KP_NOTHING, 0, 0);
    return haveAllCome;
}

KP_ALWAYS kp_event kp_begin_copy(KP_STATE, uint unwaitedSite, kp_event joined) {
    const kp_event event = joined ? joined : ++kp->events;
    kp->pending |= 1u << event % 32;
    kp->copySite = unwaitedSite;
    return event;
}

KP_ALWAYS void kp_end_copy(KP_STATE, uint site, kp_event event) {
    if (event == 0 || event > kp->events)
        kp_blame(kp->record, site, KP_FORBIDDEN, kp->item, KP_NOTHING, 0, 0);
    else
        kp->pending &= ~(1u << event % 32);
}

#endif
