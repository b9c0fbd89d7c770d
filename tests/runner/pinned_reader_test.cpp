#include "runner/memory/pinned_reader.h"
#include "support/checks.h"

#include <numeric>
#include <thread>

using namespace kp;

class PinnedReaderTest : public QObject {
    Q_OBJECT

private slots:
    void moreThreadsThanSlotsEachGetTheirOwnBytes() {
        const cl::Context context(CL_DEVICE_TYPE_CPU);
        const cl::CommandQueue queue(context);
        std::vector<std::uint32_t> values(6000001);
        std::iota(values.begin(), values.end(), 0);
        const cl::Buffer buffer(queue, values.begin(), values.end(), true);

        PinnedReader reader(queue);
        std::vector<std::uint32_t> copy(values.size());
        const std::span<std::byte> to = std::as_writable_bytes(std::span(copy));
        std::vector<std::jthread> threads;
        for (const Range& piece : cut({0, to.size()}, PinnedReader::largestPiece))
            threads.emplace_back([&, piece] { reader.read(buffer, piece, &to[piece.first]); });
        threads.clear();
        QVERIFY(copy == values);
    }
};

SUITE(PinnedReaderTest)
#include "pinned_reader_test.moc"
