#include "data/files/table_file.h"
#include "data_input.h"

namespace kp {

Strings seedInputs() {
    return {"601,2.5,-3e2\n4,nan,inf\n",
            "71\xEF\xBB\xBF\"a\";\"b\"\r\n1;2\r\n",
            "82# note\n1\t-2\n3\t4\n",
            "92sep=;\n1,5;2.000,25;3\r",
            ";0id,at.x,at.y\n1,2,3\n",
            "60a = [[1, 2.5f], [3, 4]];\n",
            "60,0,1\n0,1.5,2\n1,3,4\nTotal,4.5,6\n",
            ":0 1  0x1p3 \"1,234.5\" 50%\n",
            std::string("60\xFF\xFE"
                        "1\0,\0"
                        "2\0",
                        10)};
}

/// The second byte chooses what the setup knows.
void feed(std::string_view bytes) {
    if (bytes.size() < 2)
        return;
    const auto hints = static_cast<unsigned char>(bytes[1]);
    if (hints == 255)
        readPastedCells(bytes.substr(2));
    else
        readAll(*readTable(bytes.substr(2), "a.csv", layoutFor(bytes[0]),
                           {{static_cast<DecimalMark>(hints % 3), static_cast<HeadingRow>(hints / 3 % 3)}, hints / 64U})
                     .elements);
}

} // namespace kp
