// What a probed kernel and its runner both know. It is C++ and OpenCL C alike, and the runtime begins with it.
#ifndef KERNELPAD_PROBE_LAYOUT_H
#define KERNELPAD_PROBE_LAYOUT_H

#ifdef __cplusplus
#include <cstdint>
namespace kp {
using uint = std::uint32_t;
using ulong = std::uint64_t;
#endif

/// Kinds of access. An access that reads and writes has both bits.
enum {
    KP_READ = 1,
    KP_WRITE = 2,
    KP_ATOMIC = 4,
    KP_PEEK = 8, ///< A read that atomics may overlap: an atomic or volatile one, or a compare-exchange that failed.
};

/// What an entry tells.
enum {
    KP_OUTSIDE,
    KP_OUTSIDE_ROW,
    KP_MISALIGNED,
    KP_FORBIDDEN,
    KP_UNSET,
    KP_UNPROMISED_ZERO,
    KP_OWN, ///< The one thing that its site looks for.
    KP_UNFOLLOWED,
    KP_FINDINGS, ///< How many of the above there are. Each site has a tally for each.
    KP_RACE = KP_FINDINGS,
    KP_SPLIT,
    KP_TOUCH,
};

/// An object's flags.
enum {
    KP_GRAIN = 7, ///< The logarithm of the bytes that one shadow cell stands for.
    KP_PRIVATE = 0,
    KP_GLOBAL = 8,
    KP_LOCAL = 16,
    KP_CONSTANT = 24,
    KP_SPACE = 24,
    KP_SHADOWED = 1 << 5,
    KP_INPUT = 1 << 6, ///< It has no shadow because the launch is not expected to write it.
    KP_MARKED = 1 << 7,
    KP_NO_INIT = 1 << 8,
    KP_NO_READS = 1 << 9,
    KP_NO_WRITES = 1 << 10,
    KP_WATCHED = 1 << 11,
    KP_THROTTLED = 1 << 12, ///< Only the first two groups that come by each site are logged.
    KP_LOST = 1 << 13,      ///< The pointer came from memory or from a number, and its object is yet to be found.
    KP_GENERIC = 1 << 14,   ///< No object's space; the pointer's.
};

/// What a launch tells its runner.
enum {
    KP_WANTS_VALUES = 1,
    KP_WANTS_SHADOWS = 2,
    KP_LEFT_A_LOOP = 4,
};

/// The bits of a sampler, as Clang has them.
enum {
    KP_NORMALIZED = 1,
    KP_ADDRESSING = 14,
    KP_ADDRESS_NONE = 0,
    KP_ADDRESS_REPEAT = 6, ///< Mirrored repeat follows.
    KP_LINEAR = 32,
};

enum {
    KP_NOTHING = 0x7FFFFFFF, ///< In place of an object's id.
    KP_BALLOT_WORDS = 6,     ///< A group's area begins with them. Its counters and its local shadows follow.
    KP_THROTTLES = 4,        ///< How many objects one launch can watch in that way.
    KP_STAMP_BITS = 25,      ///< In a shadow word, for a clock and an owner.
};

/// The record begins with it, and the descriptions follow. Places count 32-bit words from the record's start.
struct kp_header {
    uint entryCount; ///< It goes on counting when there is no more room.
    uint wishes;
    ulong globalSize[3];
    ulong globalOffset[3];
    ulong watchedItem; ///< Or all bits, for any.
    uint localSize[3];
    uint groups[3];
    uint ownerBits;
    uint areaWords;
    uint isReplay;
    uint talliesAt; ///< A key and a count for each site and finding.
    uint racesAt;   ///< A key for each object.
    uint throttlesAt;
    uint trafficAt; ///< Two words for each counter.
    uint entriesAt;
    uint entryRoom;
    uint zero; ///< No compiler can know that.
};

/// Of a kernel's parameter, or of a variable, in one launch.
struct kp_description {
    ulong size;    ///< In bytes; an image's pixels; a sampler's bits.
    ulong cellsAt; ///< In words: of its shadow buffer, of the group's area, or of the record.
    ulong watchedFrom;
    ulong watchedTo;
    uint id; ///< Parameters that are given one buffer have one id.
    uint flags;
    uint watchedClock; ///< Nothing is logged before it.
    uint watchedGroup; ///< Or all bits, for any. With KP_THROTTLED, which of the throttles is its own.
};

struct kp_entry {
    ulong item; ///< Its place in the launch, x fastest.
    ulong offset;
    uint site;
    uint what;
    uint object;
    uint detail; ///< The size of a touch.
    uint group;
    uint clock; ///< The barriers so far that fence this memory. For a split, the group's votes so far.
    uint subGroup;
    uint subClock;
    uint kind;
    uint value; ///< A hash of what is written.
    uint copy;  ///< The event of the group copy that makes the access, or 0.
    uint events;
    uint pending; ///< The events that are not yet waited for, one bit each.
    uint unused;
};

#ifdef __cplusplus
} // namespace kp
#endif
#endif
