#include "fuzzer.h"
#include "protocol/requests.h"
#include "protocol/wire/encoding.h"

#include <sys/socket.h>

namespace kp {
namespace {

/// What was accepted must come through a second journey unchanged.
template <class Value>
void carry(std::string_view bytes) {
    const std::string once = encode(decode<Value>(bytes));
    demand(encode(decode<Value>(once)) == once);
}

void receive(std::string_view bytes) {
    const auto [near, far] = Descriptor::socketPair();
    far.writeAll(bytes.substr(0, 1 << 16)); // More might not fit the socket.
    shutdown(far.number(), SHUT_WR);
    Channel channel(near, near);
    if (channel.awaitGreeting())
        while (const std::optional<Frame> frame = channel.receive())
            demand(frame->header.size() + frame->bulk.size() < bytes.size());
}

} // namespace

Strings seedInputs() {
    const Failure failure(Status::Fault, "text", {"k.cl", 1, 2}, {{"fix", Fix::SetLocal{{}, {4}}}});
    const StepPlan step{.body = LaunchPlan{"k", {compile("t + 1 / 3", {.variables = {"t"}})}}};
    const Plan plan{{{"a", {vectorType(Scalar::Float, 3), {4}}}}, {step}};
    return {"0" + encode(RunnerRequest(LoadPlan{plan})),
            "0" + encode(RunnerRequest(Build{{.main = {"k.cl", "kernel"}, .options = {"-w"}}})),
            "1" + encode(failure),
            "2" + encode(RunResult{.faults = {failure.message}, .steps = {{StepId{1}, 2, 0.5}}, .nextStep = StepId{1}}),
            "3" + encode(ListPlatforms::Reply{{.devices = {{}}}}),
            "4" + encode(MatchExpected::Reply{{}}),
            "5banner\nkernelpad-protocol " KERNELPAD_VERSION " /folder\n" +
                std::string{1, 0, 0, 0, 7, 0, 0, 0, 2, 0, 0, 0, 1, 0, 0, 0} + "abc"};
}

/// The first byte chooses the kind of message.
void feed(std::string_view bytes) {
    constexpr std::array readers{
        carry<RunnerRequest>,        carry<Failure>, carry<RunResult>, carry<ListPlatforms::Reply>,
        carry<MatchExpected::Reply>, receive};
    if (!bytes.empty())
        readers[static_cast<unsigned char>(bytes[0]) % readers.size()](bytes.substr(1));
}

} // namespace kp
