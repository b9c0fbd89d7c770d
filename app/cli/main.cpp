#include "base/system.h"
#include "cli/command_line.h"
#include "cli/report.h"

int main(int argc, char** argv) {
    kp::reserveStandardStreams();
    return kp::finishOutput(kp::runCommandLine(argc, argv));
}
