#include "base/lists.h"
#include "data/files/codecs.h"
#include "data/files/npy.h"

namespace kp {

SharedElements readNpz(const Path& path, const std::string& member, const Layout& layout) {
    Strings arrays;
    for (const std::string& name : codecs().listArchive(path))
        if (name.ends_with(".npy"))
            arrays.push_back(name.substr(0, name.size() - 4));
    if (arrays.empty())
        refuse("It holds no arrays. Write it with numpy.savez().");
    if (member.empty() && arrays.size() > 1)
        refuseAsAmbiguous(Ambiguity::Member,
                          fmt::format("It holds {}: {}. Choose one, with member = \"NAME\" beside the file's name.",
                                      counted(arrays.size(), "array"), inQuotes(join(arrays, ", "))));
    const std::string& chosen = member.empty() ? arrays.front() : member;
    if (!contains(arrays, chosen))
        refuse("It has no array {}, only {}.", inQuotes(chosen), inQuotes(join(arrays, ", ")));
    return readNpy(codecs().openMember(path, chosen + ".npy"), path, layout);
}

void writeNpz(OutputFile& file, const Elements& elements) {
    std::string array;
    writeNpy(elements, [&](std::string_view bytes) { array += bytes; });
    codecs().writeArchive(file, "arr_0.npy", array); // As numpy.savez() names an array that has no name.
}

} // namespace kp
