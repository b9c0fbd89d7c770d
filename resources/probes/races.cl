// The probes' runtime, part 3: the shadows of shared memory.
//
// A shadow word tells who has used a cell and how: the kinds of access, one owner, and whether there were others. Until
// a barrier makes it void it only gains bits, so what it comes to does not depend on the schedule. A cell has a word for
// each level that can be ordered: groups, sub-groups between barriers, and work-items between barriers.

#define KP_SEVERAL 16u // Accesses of any kind have had more than one owner.
#define KP_RIVALS 32u  // So have those that are not peeks.
#define KP_IS_SET 64u  // In local memory: something has written the cell. It outlasts barriers.
#define KP_STAMP_SHIFT (32 - KP_STAMP_BITS)
#define KP_FIRM (KP_READ | KP_WRITE | KP_ATOMIC)
#define KP_ALL_OWNERS (~0u << KP_STAMP_SHIFT)
#define KP_LOCAL_WORDS (1 + KP_SUB_GROUPS + KP_VALUES)
#define KP_GLOBAL_WORDS (KP_LOCAL_WORDS + KP_GROUP_WORD)

// What a store passes on: work-items that all write the same value do not race.
#if KP_VALUES
#define KP_VALUE(variable) (private const uchar*)&(variable)
#else
#define KP_VALUE(variable) 0
#endif

typedef struct {
    uint stamp;  // The clock and the owner.
    uint owners; // The bits of the stamp that hold the owner.
    uint kind;
    uint pending;
} kp_mark;

KP_ALWAYS uint kp_copy_bit(uint owners) { return owners & ~(owners >> 1); }

KP_ALWAYS uint kp_merged(uint old, kp_mark mark) {
    bool isLive = !((old ^ mark.stamp) & KP_ALL_OWNERS & ~mark.owners);
    if (KP_COPIES && mark.owners != KP_ALL_OWNERS && old & kp_copy_bit(mark.owners)) // It lasts until its wait.
        isLive = mark.pending >> (old >> KP_STAMP_SHIFT) % 32 & 1;
    if (!isLive || !(old & (KP_FIRM | KP_PEEK)))
        return mark.stamp | mark.kind | (old & KP_IS_SET);
    uint now = old | mark.kind;
    if ((old ^ mark.stamp) & mark.owners) {
        now |= KP_SEVERAL;
        if (mark.kind & KP_FIRM)
            now = old & KP_FIRM ? now | KP_RIVALS : (now & ~mark.owners) | (mark.stamp & mark.owners);
    }
    return now;
}

#define KP_RACED 1u
#define KP_SUSPECT 2u // Several have written it, and their values would tell.
#define KP_WAS_UNSET 4u

KP_ALWAYS uint kp_outcome(uint old, uint now) {
    const uint wasUnset = old & KP_IS_SET ? 0 : KP_WAS_UNSET;
    if (!KP_UNLIKELY(now != old && now & KP_SEVERAL && now & (KP_WRITE | KP_ATOMIC)))
        return wasUnset;
    const bool readsMeetAtomics = now & KP_READ && now & KP_ATOMIC && now & KP_RIVALS;
    if (readsMeetAtomics || (now & KP_WRITE && now & (KP_READ | KP_ATOMIC | KP_PEEK)))
        return wasUnset | KP_RACED;
    return wasUnset | (now & KP_WRITE && !KP_VALUES ? KP_SUSPECT : 0);
}

// A stale first look does no harm: if it shows that nothing is to be added, then nothing is.
#define KP_MARK_ATOMICALLY(word, mark)                                                                                 \
    uint old = *word, now;                                                                                             \
    while ((now = kp_merged(old, mark)) != old) {                                                                      \
        const uint seen = atomic_cmpxchg(word, old, now);                                                              \
        if (seen == old)                                                                                               \
            break;                                                                                                     \
        old = seen;                                                                                                    \
    }                                                                                                                  \
    return kp_outcome(old, now)

KP_ALWAYS uint kp_mark_global(global uint* word, kp_mark mark) { KP_MARK_ATOMICALLY(word, mark); }

#if KP_TAKES_TURNS
KP_ALWAYS uint kp_mark_local(volatile KP_AREA uint* word, kp_mark mark) {
    const uint old = *word, now = kp_merged(old, mark);
    *word = now;
    return kp_outcome(old, now);
}
#else
KP_ALWAYS uint kp_mark_local(KP_AREA uint* word, kp_mark mark) { KP_MARK_ATOMICALLY(word, mark); }
#endif

KP_ALWAYS uint kp_sub_group(void) {
#if KP_SUB_GROUPS
    return get_sub_group_id();
#else
    return 0;
#endif
}

// `copy` is the event of the group copy that makes the access, or 0.
KP_ALWAYS kp_mark kp_timed_mark(KP_STATE, uint time, uint owner, uint copy, uint kind) {
    const uint owners = ((1u << kp->ownerBits) - 1) << KP_STAMP_SHIFT;
    const uint own = copy ? kp_copy_bit(owners) | copy % 32 << KP_STAMP_SHIFT : owner << KP_STAMP_SHIFT;
    const kp_mark mark = {time << kp->ownerBits << KP_STAMP_SHIFT | own, owners, kind, kp->pending};
    return mark;
}

KP_ALWAYS kp_mark kp_lasting_mark(uint owner, uint kind) {
    const kp_mark mark = {owner << KP_STAMP_SHIFT, KP_ALL_OWNERS, kind, 0};
    return mark;
}

// Sub-groups count their barriers each for itself, from the group's last one on.
KP_ALWAYS uint kp_fine_time(kp_clock clock) { return KP_SUB_GROUPS ? clock.group * 251 + clock.subGroup : clock.group; }

KP_ALWAYS uint kp_hash(private const uchar* bytes, size_t size) {
    uint hash = 2166136261u;
    for (size_t at = 0; bytes && at < size; ++at)
        hash = (hash ^ bytes[at]) * 16777619u;
    return hash ^ hash >> 15;
}

// The last word of a cell holds when it was last written, and a hash of the value. Another value counts as a peek,
// which beside several writers is a race.
#define KP_VALUE_WORD(hash, clock) ((hash) << 9 | 256 | (clock).group % 256)
#define KP_DIFFERS(was, now) ((was) && ((was) ^ (now)) >> 9 ? KP_PEEK : 0)
#define KP_DIFFERS_SINCE_BARRIER(was, now) ((uchar)((was) ^ (now)) ? 0 : KP_DIFFERS(was, now))

KP_ALWAYS uint kp_share_global(KP_STATE, global uint* words, uint kind, uint copy, uint hash) {
    const kp_clock clock = kp->globalClock;
    const uint now = KP_VALUE_WORD(hash, clock);
    const uint was = KP_VALUES && kind == KP_WRITE ? atomic_xchg(words + KP_GLOBAL_WORDS - 1, now) : 0;
    uint outcome = kp_mark_global(words, kp_lasting_mark(KP_GROUP_WORD ? kp->group : (uint)kp->item, kind | KP_DIFFERS(was, now)));
    kind |= KP_DIFFERS_SINCE_BARRIER(was, now);
    if (KP_GROUP_WORD)
        outcome |= kp_mark_global(words + 1, kp_timed_mark(kp, kp_fine_time(clock), kp->member, copy, kind));
    if (KP_SUB_GROUPS)
        outcome |= kp_mark_global(words + 2, kp_timed_mark(kp, clock.group, kp_sub_group(), copy, kind));
    return outcome & ~KP_WAS_UNSET;
}

KP_ALWAYS uint kp_share_local(KP_STATE, KP_AREA uint* words, uint kind, uint copy, uint hash, bool sets) {
    const kp_clock clock = kp->localClock;
    kp_mark mark = kp_timed_mark(kp, kp_fine_time(clock), kp->member, copy, 0);
    // The commonest case by far: a cell that several have read already.
    const uint muchRead = (mark.stamp & ~mark.owners) | KP_IS_SET | KP_RIVALS | KP_SEVERAL | KP_READ;
    if (kind == KP_READ && !KP_SUB_GROUPS && !KP_COPIES && (*words & ~mark.owners) == muchRead)
        return 0;
    const uint now = KP_VALUE_WORD(hash, clock);
    const uint was = KP_VALUES && kind == KP_WRITE ? atomic_xchg(words + KP_LOCAL_WORDS - 1, now) : 0;
    kind |= KP_DIFFERS_SINCE_BARRIER(was, now);
    mark.kind = kind | (sets ? KP_IS_SET : 0);
    const uint outcome = kp_mark_local(words, mark);
    if (!KP_SUB_GROUPS)
        return outcome;
    return outcome | (kp_mark_local(words + 1, kp_timed_mark(kp, clock.group, kp_sub_group(), copy, kind)) & ~KP_WAS_UNSET);
}
