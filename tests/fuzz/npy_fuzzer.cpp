#include "data/files/npy.h"
#include "data_input.h"

namespace kp {

Strings seedInputs() {
    const auto file = [](char layout, const std::string& type, const char* order, const char* shape) {
        const std::string header =
            fmt::format("{{'descr': {}, 'fortran_order': {}, 'shape': {}, }}", type, order, shape);
        return layout + std::string(npyMagic) + std::string{1, 0, 100, 0} + fmt::format("{:100}", header) +
               std::string(96, '\1');
    };
    return {file(0, "'<f4'", "False", "(4,)"), file(1, "'|u1'", "True", "(2, 3, 4)"),
            file(2, "'>i2'", "False", "(3L, 2L)"), file(3, "'<c8'", "True", "(3, 1)"),
            file(5, "[('at','<f8',(2,)),('','|V2'),('id',[('a','|b1')])]", "False", "(2,)")};
}

void feed(std::string_view bytes) {
    if (bytes.empty())
        return;
    writeQuickly(scratchFile("a.npy"), bytes.substr(1));
    readAll(*readNpy(bytesOf(InputFile(scratchFile("a.npy"))), "a.npy", layoutFor(bytes[0])));
}

} // namespace kp
