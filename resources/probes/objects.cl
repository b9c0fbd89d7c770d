// The probes' runtime, part 2: the objects that pointers come from.

KP_ALWAYS kp_object kp_object_at(size_t base, size_t size, uint id, uint flags) {
    const kp_object object = {base, size, 0, 0, 0, 0, id, flags};
    return object;
}

#define KP_NO_OBJECT kp_object_at(0, 0, KP_NOTHING, 0)

KP_ALWAYS kp_object kp_private_object(size_t base, size_t size, uint id, uint grain, private uchar* marks) {
    kp_object object = kp_object_at(base, size, id, KP_PRIVATE | grain);
    object.marks = marks;
    return object;
}

KP_ALWAYS kp_object kp_described_object(KP_STATE, size_t base, uint id) {
    global const struct kp_description* description = KP_DESCRIPTION(kp->record, id);
    return kp_object_at(base, description->size, description->id, description->flags);
}

// `shadow` holds the marks and then the cells. For a variable of the program it is the record.
KP_ALWAYS kp_object kp_global_object(KP_STATE, size_t base, uint id, global uint* shadow) {
    kp_object object = kp_described_object(kp, base, id);
    object.written = (global uchar*)shadow;
    object.cells = shadow + KP_DESCRIPTION(kp->record, id)->cellsAt;
    return object;
}

// `size` is 0 for a parameter. What is known when the program is built costs nothing when it runs.
KP_ALWAYS kp_object kp_local_object(KP_STATE, size_t base, size_t size, uint id, uint grain) {
    kp_object object = kp_described_object(kp, base, id);
    object.size = size ? size : object.size;
    object.flags = (object.flags & (KP_SHADOWED | KP_WATCHED)) | KP_LOCAL | grain;
    object.cellsAt = KP_DESCRIPTION(kp->record, id)->cellsAt;
    return object;
}

// One place has different addresses in its own space and in the generic one.
KP_ALWAYS kp_object kp_moved(kp_object object, size_t from, size_t to) {
    object.base += to - from;
    return object;
}

#if KP_KNOWN_OBJECTS

// PoCL's addresses are the processor's, and its OpenCL C 2.0 may lack the generic space.
#if KP_TAKES_TURNS
#define KP_GENERIC_ADDRESS(pointer) (size_t)(pointer)
#else
#define KP_GENERIC_ADDRESS(pointer) (size_t)(const volatile void*)(pointer)
#endif

KP_RARE void kp_learn(private kp_known* known, uint slot, kp_object object, size_t genericBase) {
    // A variable whose block has ended may have left its place to this one.
    for (uint other = 0; other < KP_KNOWN_OBJECTS && (object.flags & KP_SPACE) == KP_PRIVATE; ++other) {
        const kp_object old = known[other].object;
        if ((old.flags & KP_SPACE) == KP_PRIVATE && old.base < object.base + object.size && object.base < old.base + old.size)
            known[other].object.size = 0;
    }
    known[slot].object = object;
    known[slot].genericBase = genericBase;
}

// A pointer that comes from memory or from a number belongs to the object that it points into, or else just behind.
KP_RARE kp_object kp_find(private const kp_known* known, uint space, size_t address) {
    kp_object found = kp_object_at(0, 0, KP_NOTHING, address ? KP_LOST : 0);
    for (uint slot = 0; slot < KP_KNOWN_OBJECTS && address; ++slot) {
        kp_object object = known[slot].object;
        if (space == KP_GENERIC && (object.flags & KP_SPACE) != KP_CONSTANT)
            object.base = known[slot].genericBase;
        else if ((object.flags & KP_SPACE) != space)
            continue;
        if (address - object.base < object.size)
            return object;
        if (address - object.base == object.size && object.size)
            found = object;
    }
    return found;
}

// A pointer that was outside every object gets another chance where it is used. Strings that only other constants point
// to are not known, so such a read is made, and listed as unchecked.
KP_ALWAYS kp_object kp_settled(KP_STATE, uint site, kp_object object, uint space, size_t address) {
    if (!KP_UNLIKELY(object.flags & KP_LOST))
        return object;
    object = kp_find(kp->known, space, address);
    if (!(object.flags & KP_LOST) || space != KP_CONSTANT)
        return object;
    kp_blame(kp->record, site, KP_UNFOLLOWED, kp->item, KP_NOTHING, 0, 0);
    return kp_object_at(0, ~(size_t)0, KP_NOTHING, KP_CONSTANT);
}

#define KP_LEARN(slot, object, genericBase) kp_learn(kp->known, slot, object, genericBase)
#define KP_SETTLE(site, object, space, address) object = kp_settled(kp, site, object, space, address)
#else
#define KP_LEARN(slot, object, genericBase)
#define KP_SETTLE(site, object, space, address)
#endif

KP_ALWAYS bool kp_refuse(KP_STATE, uint site, uint what, kp_object object, long offset, uint detail) {
    ++kp->badAccesses;
    kp_blame(kp->record, site, what, kp->item, object.id, offset, detail);
    return false;
}

// Whether the access may be made. `kind` is KP_READ, KP_WRITE or both.
KP_ALWAYS bool kp_allows(KP_STATE, uint site, uint space, kp_object object, size_t address, size_t size, uint kind) {
    const size_t offset = address - object.base;
    const bool isOutside = offset >= object.size || size > object.size - offset;
    const uint forbidden = (kind & KP_READ ? KP_NO_READS : 0) | (kind & KP_WRITE ? KP_NO_WRITES : 0);
    if (!KP_UNLIKELY(isOutside || (space != KP_LOCAL && space != KP_PRIVATE && object.flags & forbidden)))
        return true;
    return kp_refuse(kp, site, isOutside ? KP_OUTSIDE : KP_FORBIDDEN, object, (ptrdiff_t)offset, 0);
}

KP_ALWAYS bool kp_in_row(KP_STATE, uint site, kp_object object, long index, uint length) {
    return !KP_UNLIKELY((ulong)index >= length) || kp_refuse(kp, site, KP_OUTSIDE_ROW, object, index, length);
}

// It goes by the offset, so that the verdict does not depend on where a compiler has put the object.
KP_ALWAYS bool kp_aligned(KP_STATE, uint site, kp_object object, size_t address, uint alignment) {
    const size_t offset = address - object.base;
    return !KP_CASTS_POINTERS || !KP_UNLIKELY(offset % alignment) || kp_refuse(kp, site, KP_MISALIGNED, object, offset, 0);
}

// Whether any of these bytes of a private variable has a value.
KP_ALWAYS bool kp_any_set(kp_object object, size_t offset, size_t size) {
    const uint grain = object.flags & KP_GRAIN;
    bool isSet = !object.marks;
    for (size_t cell = offset >> grain; !isSet && cell <= (offset + size - 1) >> grain; ++cell)
        isSet = object.marks[cell];
    return isSet;
}

KP_ALWAYS void kp_set(kp_object object, size_t offset, size_t size) {
    const uint grain = object.flags & KP_GRAIN;
    for (size_t cell = offset >> grain; object.marks && cell <= (offset + size - 1) >> grain; ++cell)
        object.marks[cell] = 1;
}

// Copying a struct uses none of its fields, so the copy only inherits which of them have values.
KP_OFTEN void kp_inherit(kp_object to, size_t toAddress, kp_object from, size_t fromAddress, size_t size) {
    const uint grain = to.flags & KP_GRAIN;
    const size_t start = fromAddress - from.base;
    for (size_t done = 0; to.marks && start < from.size && size <= from.size - start && done < size; done += (size_t)1 << grain)
        to.marks[(toAddress - to.base + done) >> grain] = kp_any_set(from, start + done, (size_t)1 << grain);
}

KP_OFTEN void kp_needs_field(kp_record record, uint site, ulong item, kp_object object, size_t address, size_t size) {
    const size_t offset = address - object.base;
    if (offset < object.size && size <= object.size - offset && !kp_any_set(object, offset, size))
        kp_blame(record, site, KP_UNSET, item, object.id, offset, 0);
}
