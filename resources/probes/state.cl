// The probes' runtime, part 1: what a work-item knows, and how it reports. The runner puts its settings and
// probe_layout.h before it.

#if __OPENCL_C_VERSION__ >= 120
#define KP_STATIC static
#else
#define KP_STATIC
#endif
#define KP_ALWAYS KP_STATIC __attribute__((always_inline))
#define KP_RARE KP_STATIC __attribute__((noinline))
// A large program would take too long to build with a copy of this code at every access.
#if KP_INLINES
#define KP_OFTEN KP_ALWAYS
#define KP_HELPER KP_ALWAYS
#else
#define KP_OFTEN KP_RARE
#define KP_HELPER KP_STATIC
#endif
#define KP_UNLIKELY(condition) __builtin_expect((condition) != 0, 0)

// Each group has an area for its votes, its counters and the shadows of its local memory.
#if KP_AREA_IS_LOCAL
#define KP_AREA local
#else
#define KP_AREA global
#endif

typedef global struct kp_header* kp_record;
typedef uint kp_event;

// What a pointer came from. Bounds go by this, and not by where the pointer lands.
typedef struct {
    size_t base, size;
    global uint* cells;
    global uchar* written; // One byte a cell of a buffer: whether any launch has written it.
    private uchar* marks;  // The same for a private variable; null if it began with a value.
    uint cellsAt;          // Of local memory, in the area.
    uint id, flags;
} kp_object;

typedef struct {
    kp_object object;
    size_t genericBase;
} kp_known;

typedef struct {
    uint group, subGroup;
} kp_clock;

typedef struct {
    kp_record record;
    KP_AREA uint* area;
    private kp_known* known;
    ulong item;
    uint groupId[3];
    uint group, member, ownerBits;
    kp_clock localClock, globalClock;
    uint votes, events, pending, copySite;
    uint badAccesses, raced, hasSplit;
    uint odd[KP_ODDITIES / 32 + 1];
    uint counts[KP_HOT_COUNTERS + 1];
    kp_object returned;
} kp_state;

#define KP_STATE private kp_state* kp
#define KP_WORDS(record, place) ((volatile global uint*)(record) + (record)->place)
#define KP_DESCRIPTION(record, id) ((global const struct kp_description*)((record) + 1) + (id))

// A launch is made in slices of whole groups, so a work-item's ids are worked out from where its slice begins.

#define KP_AXIS(list, axis, beyond) ((axis) == 0 ? (list)[0] : (axis) == 1 ? (list)[1] : (axis) == 2 ? (list)[2] : (beyond))

KP_ALWAYS size_t kp_get_group_id(KP_STATE, uint axis) { return KP_AXIS(kp->groupId, axis, 0); }
KP_ALWAYS size_t kp_get_num_groups(KP_STATE, uint axis) { return KP_AXIS(kp->record->groups, axis, 1); }
KP_ALWAYS size_t kp_get_global_size(KP_STATE, uint axis) { return KP_AXIS(kp->record->globalSize, axis, 1); }
KP_ALWAYS size_t kp_get_global_offset(KP_STATE, uint axis) { return KP_AXIS(kp->record->globalOffset, axis, 0); }
KP_ALWAYS size_t kp_get_enqueued_local_size(KP_STATE, uint axis) { return KP_AXIS(kp->record->localSize, axis, 1); }
KP_ALWAYS size_t kp_get_global_linear_id(KP_STATE) { return kp->item; }

KP_ALWAYS size_t kp_place(KP_STATE, uint axis) {
    return kp_get_group_id(kp, axis) * kp_get_enqueued_local_size(kp, axis) + get_local_id(axis);
}

KP_ALWAYS size_t kp_get_global_id(KP_STATE, uint axis) { return kp_get_global_offset(kp, axis) + kp_place(kp, axis); }

KP_ALWAYS uint kp_members(void) { return get_local_size(0) * get_local_size(1) * get_local_size(2); }

KP_ALWAYS void kp_begin(KP_STATE, kp_record record, KP_AREA uint* areas, uint4 firstGroup, private kp_known* known) {
    kp->record = record;
    kp->known = known;
    kp->groupId[0] = firstGroup.x + get_group_id(0);
    kp->groupId[1] = firstGroup.y + get_group_id(1);
    kp->groupId[2] = firstGroup.z + get_group_id(2);
    kp->group = kp->groupId[0] + record->groups[0] * (kp->groupId[1] + record->groups[1] * kp->groupId[2]);
    kp->member = get_local_id(0) + get_local_size(0) * (get_local_id(1) + get_local_size(1) * get_local_id(2));
    kp->item = kp_place(kp, 0) + record->globalSize[0] * (kp_place(kp, 1) + record->globalSize[1] * kp_place(kp, 2));
    kp->ownerBits = record->ownerBits;
    const uint words = record->areaWords;
#if KP_AREA_IS_LOCAL
    kp->area = areas;
#else
    kp->area = areas + words * (get_group_id(0) + get_num_groups(0) * (get_group_id(1) + get_num_groups(1) * get_group_id(2)));
#endif
    for (uint word = kp->member; word < words; word += kp_members())
        kp->area[word] = 0;
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
}

// In a kernel with barriers, PoCL puts more of them into each loop that it thinks all work-items share, and gets that
// wrong inside a switch and around private pointers. Behind a condition that it cannot see through, none looks shared.
#define KP_IS_THERE (!KP_HIDES_UNIFORMITY || !(kp->member & kp->record->zero))

#define KP_BEGIN                                                                                                       \
    kp_state kp_own = {};                                                                                              \
    kp_known kp_known_objects[KP_KNOWN_OBJECTS + 1] = {};                                                              \
    private kp_state* const kp = &kp_own;                                                                              \
    kp_begin(kp, kp_the_record, kp_areas, kp_first_group, KP_KNOWN_OBJECTS ? kp_known_objects : 0);                       \
    bool kp_on = KP_IS_THERE

KP_ALWAYS global struct kp_entry* kp_new_entry(kp_record record, uint site, uint what, ulong item, uint object) {
    if (record->entryCount > record->entryRoom)
        return 0;
    const uint index = atomic_inc(&record->entryCount);
    if (index >= record->entryRoom)
        return 0;
    global struct kp_entry* entry = (global struct kp_entry*)((global uint*)record + record->entriesAt) + index;
    entry->site = site;
    entry->what = what;
    entry->item = item;
    entry->object = object;
    return entry;
}

// Whether `rank` is the lowest yet. Keeping only the lowest makes a report the same whatever the order of work-items.
KP_ALWAYS bool kp_is_lowest(volatile global uint* lowest, ulong rank, bool tiesCount) {
    const uint key = ~(uint)min(rank, (ulong)0xFFFFFFFE);
    if (key < *lowest || (key == *lowest && !tiesCount))
        return false;
    const uint was = atomic_max(lowest, key);
    return key > was || (key == was && tiesCount);
}

KP_RARE void kp_blame(kp_record record, uint site, uint what, ulong item, uint object, long offset, uint detail) {
    if (record->isReplay)
        return;
    volatile global uint* tally = KP_WORDS(record, talliesAt) + 2 * (site * KP_FINDINGS + what);
    if (what != KP_UNPROMISED_ZERO)
        atomic_inc(tally + 1);
    // Which work-item comes first to an unwritten element depends on the schedule, but the element does not.
    if (!kp_is_lowest(tally, what == KP_UNPROMISED_ZERO ? (ulong)offset : item, false))
        return;
    global struct kp_entry* entry = kp_new_entry(record, site, what, item, object);
    if (entry) {
        entry->offset = offset;
        entry->detail = detail;
    }
}

KP_RARE void kp_wish(kp_record record, uint wish) {
    if (!(record->wishes & wish))
        atomic_or(&record->wishes, wish);
}

// Risky arithmetic only sets a bit, which costs no branch. The bits are reported when the work-item ends.
#define KP_ODD(number, isOdd) (kp->odd[(number) / 32] |= (uint)((isOdd) != 0) << (number) % 32)

KP_RARE void kp_report_oddities(kp_record record, ulong item, constant uint* sites, uint bits) {
    for (; bits; bits >>= 1, ++sites)
        if (bits & 1)
            kp_blame(record, *sites, KP_OWN, item, KP_NOTHING, 0, 0);
}

#define KP_REPORT_ODDITIES(word)                                                                                       \
    if (KP_UNLIKELY(kp->odd[word]))                                                                                    \
    kp_report_oddities(kp->record, kp->item, kp_odd_sites + 32 * (word), kp->odd[word])

#define KP_NEEDS_SET(site, unset)                                                                                      \
    if (KP_UNLIKELY(unset))                                                                                            \
    kp_blame(kp->record, site, KP_UNSET, kp->item, KP_NOTHING, 0, unset)

// A bad read gives 0, which can keep a loop going for ever that would have ended or crashed.
KP_ALWAYS bool kp_gives_up(KP_STATE) {
    if (!KP_UNLIKELY(kp->badAccesses > 1 << 16))
        return false;
    kp_wish(kp->record, KP_LEFT_A_LOOP);
    return true;
}

// Where a group's work-items take turns, its area needs no atomics.
KP_ALWAYS uint kp_area_add(volatile KP_AREA uint* word, uint amount) {
#if KP_TAKES_TURNS
    const uint was = *word;
    *word = was + amount;
    return was;
#else
    return atomic_add(word, amount);
#endif
}

KP_ALWAYS void kp_count(KP_STATE, uint counter, uint amount) {
    if (KP_UNLIKELY(kp_area_add(kp->area + KP_BALLOT_WORDS + counter, amount) > ~amount))
        atomic_inc(KP_WORDS(kp->record, trafficAt) + 2 * counter + 1);
}

// Accesses in loops are counted in a register first.
#define KP_COUNT_HOT(number) ++kp->counts[number]
#define KP_FLUSH_HOT(number, counter)                                                                                  \
    if (kp->counts[number])                                                                                            \
    kp_count(kp, counter, kp->counts[number])

KP_ALWAYS void kp_end(KP_STATE) {
    if (KP_COPIES && kp->pending && kp->member == 0)
        kp_blame(kp->record, kp->copySite, KP_OWN, kp->item, KP_NOTHING, 0, 0);
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    for (uint counter = kp->member; counter < KP_COUNTERS; counter += kp_members()) {
        const uint amount = kp->area[KP_BALLOT_WORDS + counter];
        volatile global uint* total = KP_WORDS(kp->record, trafficAt) + 2 * counter;
        if (amount && atomic_add(total, amount) > ~amount)
            atomic_inc(total + 1);
    }
}
