#include "instrumenter/builtin_kinds.h"

#include "base/lists.h"
#include "base/text.h"

namespace kp {
namespace {

bool isAmong(std::string_view name, std::string_view names) {
    return contains(splitWords(names), name);
}

bool takesPointerOrImage(const CallExpr& call) {
    return std::ranges::any_of(call.arguments(), [](const Expr* argument) {
        return argument->getType()->isPointerType() || argument->getType()->isImageType();
    });
}

} // namespace

const FunctionDecl* usersCalleeOf(const CallExpr& call) {
    const FunctionDecl* callee = call.getDirectCallee();
    return callee ? callee->getDefinition() : nullptr;
}

std::string calleeNameOf(const CallExpr& call) {
    const FunctionDecl* callee = call.getDirectCallee();
    if (!callee)
        throw CannotProbe{&call, "a call of a block"};
    return callee->getNameAsString();
}

BuiltinKind builtinKindOf(const CallExpr& call) {
    using enum BuiltinKind;
    static const std::map<std::string, BuiltinKind, std::less<>> byName = [] {
        std::map<std::string, BuiltinKind, std::less<>> kinds;
        for (const auto& [kind, names] : std::initializer_list<std::pair<BuiltinKind, const char*>>{
                 {Id, "get_global_id get_group_id get_num_groups get_global_size get_global_offset "
                      "get_global_linear_id get_enqueued_local_size"},
                 {Effect, "printf prefetch mem_fence read_mem_fence write_mem_fence atomic_work_item_fence get_fence"},
                 {Barrier, "barrier work_group_barrier"},
                 {SubGroupBarrier, "sub_group_barrier"},
                 {Copy, "async_work_group_copy async_work_group_strided_copy"},
                 {Wait, "wait_group_events"},
                 {SecondResult, "fract frexp lgamma_r modf remquo sincos"},
                 {SpaceCast, "to_global to_local to_private"}})
            for (const std::string& name : splitWords(names))
                kinds[name] = kind;
        return kinds;
    }();
    static constexpr std::array<std::pair<std::string_view, BuiltinKind>, 8> byBeginning{{{"work_group_", Collective},
                                                                                          {"vload", Load},
                                                                                          {"vstore", Store},
                                                                                          {"atomic_", Atomic},
                                                                                          {"atom_", Atomic},
                                                                                          {"read_image", ImageRead},
                                                                                          {"write_image", ImageWrite},
                                                                                          {"get_image_", Plain}}};

    const std::string name = call.getDirectCallee() ? calleeNameOf(call) : "";
    if (const auto found = byName.find(name); found != byName.end())
        return found->second;
    for (const auto& [beginning, kind] : byBeginning)
        if (name.starts_with(beginning))
            return kind;
    if (takesPointerOrImage(call))
        return Unknown;
    return containsText(name, "sub_group") || call.getType()->isVoidType() ? Effect : Plain;
}

bool needsWholeGroup(BuiltinKind kind) {
    using enum BuiltinKind;
    return kind == Barrier || kind == Collective || kind == Copy || kind == Wait;
}

bool canMakeNaN(std::string_view builtin) {
    for (const std::string_view prefix : {"native_", "half_", "fast_"})
        if (builtin.starts_with(prefix))
            builtin.remove_prefix(prefix.size());
    return isAmong(
        builtin,
        "acos acosh acospi asin asinpi atanh cos cospi cross distance divide dot fma fmod log log10 log1p log2 "
        "mad mix normalize pow powr remainder rootn rsqrt sin sinpi smoothstep sqrt tan tanpi tgamma");
}

} // namespace kp
