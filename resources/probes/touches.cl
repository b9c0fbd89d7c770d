// The probes' runtime, part 4: what is noted of each access.

// A shadow tells only that there is a race. The runner then has the launch made again, and the accesses logged.
KP_RARE uint kp_report_race(kp_record record, uint outcome, uint raced, uint site, ulong item, uint group, uint clock,
                            uint id, uint flags, size_t offset, uint kind) {
    if (!(outcome & KP_RACED)) {
        kp_wish(record, KP_WANTS_VALUES);
        return raced;
    }
    const bool isLocal = (flags & KP_SPACE) == KP_LOCAL;
    const uint bit = isLocal ? 1u << id % 32 : 0;
    const bool isFirst = !(raced & bit) && kp_is_lowest(KP_WORDS(record, racesAt) + id, isLocal ? group : offset >> (flags & KP_GRAIN), isLocal);
    global struct kp_entry* entry = isFirst ? kp_new_entry(record, site, KP_RACE, item, id) : 0;
    if (entry) {
        entry->offset = offset;
        entry->group = group;
        entry->clock = clock;
        entry->kind = kind;
    }
    return raced | bit;
}

// Lets through the two lowest groups that come by a site, and few others.
KP_ALWAYS bool kp_passes_throttle(volatile global uint* lowestTwo, uint group) {
    const uint key = ~group;
    if (key < lowestTwo[1])
        return false;
    const uint lowest = atomic_max(lowestTwo, key);
    if (lowest != key)
        atomic_max(lowestTwo + 1, min(lowest, key));
    return true;
}

KP_RARE void kp_log_touch(kp_record record, uint site, ulong item, uint id, size_t offset, uint size, uint kind, uint hash,
                          uint4 when, uint4 copies) {
    global const struct kp_description* watch = KP_DESCRIPTION(record, id);
    const uint group = when.x;
    if (offset >= watch->watchedTo || offset + size <= watch->watchedFrom || when.y < watch->watchedClock ||
        (record->watchedItem != ~(ulong)0 && record->watchedItem != item))
        return;
    if (watch->flags & KP_THROTTLED
            ? !kp_passes_throttle(KP_WORDS(record, throttlesAt) + 2 * (site * KP_THROTTLES + watch->watchedGroup), group)
            : watch->watchedGroup != ~0u && watch->watchedGroup != group)
        return;
    global struct kp_entry* entry = kp_new_entry(record, site, KP_TOUCH, item, id);
    if (!entry)
        return;
    entry->offset = offset;
    entry->detail = size;
    entry->group = group;
    entry->clock = when.y;
    entry->subGroup = when.z;
    entry->subClock = when.w;
    entry->kind = kind;
    entry->value = hash;
    entry->copy = copies.x;
    entry->events = copies.y;
    entry->pending = copies.z;
}

KP_ALWAYS void kp_watch(KP_STATE, uint site, kp_object object, size_t offset, uint size, uint kind, uint copy,
                        private const uchar* value, kp_clock clock) {
    kp_log_touch(kp->record, site, kp->item, object.id, offset, size, kind, kp_hash(value, size),
                 (uint4)(kp->group, clock.group, kp_sub_group(), clock.subGroup), (uint4)(copy, kp->events, kp->pending, 0));
}

// An atomic store adds KP_IS_SET to its kind, as it needs no earlier value.
// Each kp_touch function notes an access, of `lanes` times `unit` bytes, that has been allowed. It returns the lanes that
// had no value. `value` is what is written, if that is known and wanted.
#define KP_TOUCH_PARAMETERS                                                                                            \
    KP_STATE, uint site, kp_object object, size_t address, uint unit, uint lanes, uint kind, uint copy, private const uchar* value
#define KP_TOUCH_ARGUMENTS kp, site, object, address, unit, lanes, kind, copy, value

KP_OFTEN uint kp_touch_global(KP_TOUCH_PARAMETERS) {
    const size_t offset = address - object.base;
    const uint grain = object.flags & KP_GRAIN, size = unit * lanes;
    const bool changes = kind & (KP_WRITE | KP_ATOMIC);
    if (!(object.flags & (KP_SHADOWED | KP_MARKED | KP_WATCHED | (changes ? KP_INPUT : 0))))
        return 0;
    if (KP_UNLIKELY(object.flags & KP_WATCHED))
        kp_watch(kp, site, object, offset, size, kind, copy, value, kp->globalClock);
    if (KP_UNLIKELY(changes && object.flags & KP_INPUT))
        kp_wish(kp->record, KP_WANTS_SHADOWS);
    for (uint done = 0; done < size; done += 1u << grain) {
        const size_t cell = (offset + done) >> grain;
        if (object.flags & KP_MARKED && !object.written[cell]) {
            if (kind != KP_WRITE && !(kind & KP_IS_SET) && object.flags & KP_NO_INIT)
                kp_blame(kp->record, site, KP_UNPROMISED_ZERO, kp->item, object.id, offset, 0);
            if (changes)
                object.written[cell] = 1;
        }
        if (!(object.flags & KP_SHADOWED))
            continue;
        const uint hash = kp_hash(value ? value + done : 0, min(1u << grain, size));
        const uint outcome = kp_share_global(kp, object.cells + cell * KP_GLOBAL_WORDS, kind & 15, copy, hash);
        if (KP_UNLIKELY(outcome))
            kp_report_race(kp->record, outcome, 0, site, kp->item, kp->group, 0, object.id, object.flags, offset + done, kind);
    }
    return 0;
}

KP_OFTEN uint kp_touch_local(KP_TOUCH_PARAMETERS) {
    const size_t offset = address - object.base;
    const uint grain = object.flags & KP_GRAIN, size = unit * lanes;
    if (KP_UNLIKELY(!(object.flags & KP_SHADOWED))) {
        if (object.flags & KP_WATCHED)
            kp_watch(kp, site, object, offset, size, kind, copy, value, kp->localClock);
        return 0;
    }
    uint unset = (1u << lanes) - 1;
    for (uint done = 0; done < size; done += 1u << grain) {
        KP_AREA uint* words = kp->area + object.cellsAt + (uint)((offset + done) >> grain) * KP_LOCAL_WORDS;
        // What an atomic function makes of no value is no value, whichever work-item comes first.
        const uint outcome = kp_share_local(kp, words, kind & 15, copy, kp_hash(value ? value + done : 0, 1u << grain), kind & (KP_WRITE | KP_IS_SET));
        if (KP_UNLIKELY(outcome & (KP_RACED | KP_SUSPECT)))
            kp->raced = kp_report_race(kp->record, outcome, kp->raced, site, kp->item, kp->group, kp->localClock.group,
                                       object.id, object.flags, offset + done, kind);
        if (!(outcome & KP_WAS_UNSET))
            unset &= ~(1u << (lanes > 1 ? done / unit : 0));
    }
    return unset;
}

// A read between two barriers with no write between them. Only a group copy could race with it.
KP_OFTEN uint kp_touch_quiet_local(KP_TOUCH_PARAMETERS) {
    if (KP_COPIES || KP_UNLIKELY(!(object.flags & KP_SHADOWED)))
        return kp_touch_local(KP_TOUCH_ARGUMENTS);
    const uint grain = object.flags & KP_GRAIN;
    uint unset = (1u << lanes) - 1;
    for (uint done = 0; done < unit * lanes; done += 1u << grain)
        if (kp->area[object.cellsAt + (((uint)(address - object.base) + done) >> grain) * KP_LOCAL_WORDS] & KP_IS_SET)
            unset &= ~(1u << (lanes > 1 ? done / unit : 0));
    return unset;
}

KP_ALWAYS uint kp_touch_private(KP_TOUCH_PARAMETERS) {
    const size_t offset = address - object.base;
    uint unset = 0;
    for (uint lane = 0; lane < lanes && kind != KP_WRITE; ++lane)
        unset |= (uint)!kp_any_set(object, offset + lane * unit, unit) << lane;
    if (kind & (KP_WRITE | KP_ATOMIC))
        kp_set(object, offset, unit * lanes);
    return unset;
}

KP_ALWAYS uint kp_touch_constant(KP_TOUCH_PARAMETERS) { return kp_touch_global(KP_TOUCH_ARGUMENTS); }

KP_OFTEN uint kp_touch_generic(KP_TOUCH_PARAMETERS) {
    if ((object.flags & KP_SPACE) == KP_PRIVATE)
        return kp_touch_private(KP_TOUCH_ARGUMENTS);
    return (object.flags & KP_SPACE) == KP_LOCAL ? kp_touch_local(KP_TOUCH_ARGUMENTS) : kp_touch_global(KP_TOUCH_ARGUMENTS);
}

// `counter` counts global memory, and `localCounter` local.
KP_ALWAYS void kp_count_generic(KP_STATE, kp_object object, uint counter, uint localCounter) {
    if ((object.flags & KP_SPACE) != KP_PRIVATE)
        kp_count(kp, (object.flags & KP_SPACE) == KP_LOCAL ? localCounter : counter, 1);
}

// A read in which no lane has a value is reported here. Otherwise it returns the unset lanes, which may never be used.
KP_ALWAYS uint kp_unless_all_unset(KP_STATE, uint site, kp_object object, size_t address, uint unset, uint lanes) {
    if (!KP_UNLIKELY(unset == (1u << lanes) - 1))
        return unset;
    kp_blame(kp->record, site, KP_UNSET, kp->item, object.id, address - object.base, 0);
    return 0;
}

// For a pointer that goes to code without probes, which may write all of its object.
KP_RARE void kp_presume_written(KP_STATE, kp_object object) {
    const uint space = object.flags & KP_SPACE;
    if (space == KP_PRIVATE && object.size)
        kp_set(object, 0, object.size);
    for (size_t cell = 0; space == KP_LOCAL && object.flags & KP_SHADOWED && cell < object.size >> (object.flags & KP_GRAIN); ++cell)
        if (!(kp->area[object.cellsAt + cell * KP_LOCAL_WORDS] & KP_IS_SET))
            atomic_or(kp->area + object.cellsAt + cell * KP_LOCAL_WORDS, KP_IS_SET);
}

KP_ALWAYS bool kp_is_pixel(int4 at, int4 extent) { return all((at.xyz >= 0) & (at.xyz < extent.xyz)); }

KP_OFTEN void kp_touch_pixel(KP_STATE, uint site, kp_object image, int4 at, int4 extent, uint kind, private const uchar* value, uint size) {
    const uchar hash = kp_hash(value, size) % 251;
    kp_touch_global(kp, site, image, at.x + extent.x * (at.y + (size_t)extent.y * at.z), 1, 1, kind, 0, KP_VALUE(hash));
}

// The pixel under a sampler's coordinates. Beyond `axes` come a layer's number and nothing, which are always clamped.
KP_ALWAYS int4 kp_sampled_pixel(float4 at, int4 extent, uint sampler, int axes) {
    const int4 isAxis = (int4)(0, 1, 2, 3) < axes;
    const int4 pixel = convert_int4_sat_rtn(sampler & KP_NORMALIZED ? select(at, at * convert_float4(extent), isAxis) : at);
    const int4 clamped = clamp(pixel, (int4)0, extent - 1);
    return (sampler & KP_ADDRESSING) == KP_ADDRESS_NONE ? select(clamped, pixel, isAxis) : clamped;
}

KP_ALWAYS bool kp_allows_pixel(KP_STATE, uint site, kp_object image, int4 at, int4 extent) {
    return !KP_UNLIKELY(!kp_is_pixel(at, extent)) || kp_refuse(kp, site, KP_OUTSIDE, image, as_long(at.xy), at.z);
}
