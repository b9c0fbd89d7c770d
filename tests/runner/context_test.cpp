#include "runner/device.h"
#include "support/checks.h"

#include <unistd.h>

using namespace kp;

class ContextTest : public QObject {
    Q_OBJECT

private slots:
    void malisPrintfGoesToStandardOutput() {
        QVERIFY(contextPropertiesFor({.extensions = {"cl_khr_fp64"}}).empty());
        const std::vector<cl_context_properties> properties = contextPropertiesFor({.extensions = {"cl_arm_printf"}});
        QCOMPARE(properties.at(0), CL_PRINTF_CALLBACK_ARM);
        QCOMPARE(properties.back(), 0);

        const auto [reading, writing] = Descriptor::pipe();
        std::fflush(stdout);
        const Descriptor original(dup(STDOUT_FILENO));
        dup2(writing.number(), STDOUT_FILENO);
        using Callback = void (*)(const char*, std::size_t, std::size_t, void*);
        reinterpret_cast<Callback>(properties.at(1))("hello, and no more", 5, 1, nullptr); // NOLINT: as the driver does
        std::fflush(stdout);
        dup2(original.number(), STDOUT_FILENO);
        std::string printed(99, ' ');
        printed.resize(reading.readSome(printed.data(), printed.size()));
        COMPARE_TEXT(printed, "hello");
    }
};

SUITE(ContextTest)
#include "context_test.moc"
