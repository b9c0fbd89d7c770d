#pragma once

#include "protocol/wire/channel.h"

#include "base/failure.h"

namespace kp {

// Defined for the requests, their replies and Failure. The JSON library stays in encoding.cpp, as it compiles slowly.

template <class Value>
std::string encode(const Value& value);

/// Refuses damaged bytes.
template <class Value>
Value decode(std::string_view bytes);

/// Answers request `number` with what `work(bulk)` returns and leaves in `bulk`, or with its failure.
template <class Work>
void answer(Channel& channel, std::uint32_t number, Work&& work) {
    try {
        Frame reply{Frame::Kind::Reply, number};
        reply.header = encode(work(reply.bulk));
        channel.send(reply);
    } catch (const std::exception&) {
        channel.send({Frame::Kind::Failure, number, encode(currentFailure())});
    }
}

} // namespace kp
