// memory_loop [MIB]: times the passes over a buffer that memory should bound, and memcpy, each on all cores.
// Prints "name milliseconds" lines for run.py.

#include "base/stopwatch.h"
#include "base/system.h"
#include "data/fills/fills.h"
#include "data/matching.h"
#include "data/pictures/pictures.h"
#include "data/statistics.h"

using namespace kp;

namespace {

void time(std::string_view name, const std::function<void()>& work) {
    for (int round = 0; round < 3; ++round) {
        const Stopwatch stopwatch;
        work();
        fmt::print("{} {}\n", name, stopwatch.milliseconds());
    }
}

/// In huge pages, as a runner's buffers are.
Bytes allocated(std::uint64_t size) {
    Bytes bytes;
    bytes.reserve(size);
    preferHugePages(bytes.data(), size);
    bytes.resize(size);
    return bytes;
}

SharedElements stored(const SharedElements& source) {
    Bytes bytes = allocated(source->byteSize());
    source->copyInParallel({0, source->count()}, bytes.data());
    return std::make_shared<StoredElements>(source->layout(), source->shape(), std::move(bytes));
}

void measure(std::uint64_t count) {
    const Layout floats(vectorType(Scalar::Float));
    const Layout integers(vectorType(Scalar::Int));
    const auto random = [&](const Layout& layout) { return randomFill(layout, {count}, {}, Number::whole(1000), 1); };
    const SharedElements a = stored(random(floats));
    const auto formula = [&](std::string_view text) {
        return formulaFill(floats, {count}, compile(text, fillScope({.buffers = {"a"}})), {a}, {"a"});
    };

    Bytes target = allocated(a->byteSize());
    const auto fill = [&](std::string_view name, const SharedElements& source) {
        time(name, [&] { source->copyInParallel({0, count}, target.data()); });
    };
    fill("memcpy", a);
    fill("zeros", zeroFill(floats, {count}));
    fill("random-floats", random(floats));
    fill("random-integers", random(integers));
    fill("ramp", formula("i"));
    fill("formula", formula("2 * a(i) + 1"));
    target = Bytes();

    const auto match = [&](std::string_view name, const SharedElements& wanted, bool differs) {
        time(name, [&] {
            if ((Matcher(*a, *wanted, {}).result().mismatches > 0) != differs)
                refuse("The verdict of {} is wrong.", name);
        });
    };
    match("match-equal", stored(a), false);
    match("match-close", stored(formula("a(i) * 1.000001")), false);
    match("match-wrong", stored(formula("a(i) + 1")), true);
    time("statistics", [&] { statisticsOf(*a, {{0, count}}, {0}); });

    const auto plot = [&](std::string_view name, PictureKind kind, const Cells& cells) {
        time(name, [&] { depict({*a}, {kind, floats.fields(), cells, 1000, 600}); });
    };
    constexpr std::uint64_t width = 8192;
    plot("line-plot", PictureKind::Line, {{0, count}});
    plot("histogram", PictureKind::Histogram, {{0, count}});
    plot("heat-map", PictureKind::Heat, {{0, width}, {0, count / width}, width});
}

} // namespace

int main(int argc, char** argv) {
    try {
        measure(parseCount(argc > 1 ? argv[1] : "").value_or(256) << 18);
    } catch (const std::exception& error) {
        std::fputs(error.what(), stderr);
        return 1;
    }
}
