#include "instrumenter/add_probes.h"
#include "language/clang_server.h"
#include "protocol/requests.h"

/// Writes copies of sources with probes in them. It is apart from the analyser as it needs Clang's C++ library.
int main() {
    using namespace kp;
    serveWithClang<InstrumenterRequest>(addProbes, [] { addProbes({.source = {warmUpSource()}, .kernels = {"k"}}); });
}
