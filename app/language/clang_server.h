#pragma once

#include "base/memory_cap.h"
#include "base/system.h"
#include "protocol/wire/encoding.h"
#include "protocol/wire/giving_up.h"

namespace kp {

/// An honest source takes memory in proportion to its size.
inline MemoryCap capFor(const Frame& request) {
    const std::uint64_t limit = (768 << 20) + 64 * request.header.size();
    return {limit, [limit] {
                giveUp(GivingUp::SourceTooCostly,
                       fmt::format("Clang was stopped at {} of memory while reading the source. Look for macros or "
                                   "#includes that multiply without end.",
                                   humanBytes(limit)));
            }};
}

/// Answers requests over standard input and output, until that closes. Clang's first reading takes twice as long as
/// later ones, so `warmUp` is called if none is waiting yet.
template <class Request, class Reply>
void serveWithClang(const Reply& reply, const std::function<void()>& warmUp) {
    try {
        const Descriptor input = standardInput();
        const Descriptor output = standardOutput();
        Channel channel(input, output);
        channel.greet();
        endOnHangUp(input);
        if (!input.waitReadable(0))
            warmUp();
        while (const std::optional<Frame> frame = channel.receive()) {
            const MemoryCap cap = capFor(*frame);
            std::visit(
                [&](const auto& request) { answer(channel, frame->number, [&](Bytes&) { return reply(request); }); },
                decode<Request>(frame->header));
        }
    } catch (const std::exception& error) {
        giveUp(GivingUp::CannotServe, error.what());
    }
}

inline SourceText warmUpSource() {
    return {"/warm.cl", "kernel void k(global int* v) { v[get_global_id(0)] = 1; }"};
}

} // namespace kp
