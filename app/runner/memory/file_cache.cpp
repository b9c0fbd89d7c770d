#include "runner/memory/file_cache.h"

#include "base/lists.h"

#include <fstream>

namespace kp {
namespace {

/// A file's elements in the shape that the setup gives them.
class Reshaped final : public Elements {
public:
    Reshaped(SharedElements base, Sizes shape) : Elements(base->layout(), std::move(shape)), m_base(std::move(base)) {
        if (m_base->count() != count())
            refuse("The file changed while it was being read. Run again.");
    }

    void copy(Range range, std::byte* to) const override { m_base->copy(range, to); }
    const std::byte* peek(Range range) const override { return m_base->peek(range); }

private:
    SharedElements m_base;
};

/// It keeps the file's name, which tells its format.
Path copyOf(const std::string& path) {
    return Path("data-" + digest(path)) / Path(path).filename();
}

} // namespace

void storeCopy(const StoreFile& request, const Bytes& piece) {
    const Path copy = copyOf(request.path);
    create_directories(copy.parent_path());
    if (request.isFirstPiece)
        remove(copy);
    if (!(std::ofstream(copy, std::ios::binary | std::ios::app) << asText(piece) << std::flush))
        fail(Status::Unsupported, "Cannot copy {} to {}: {}.", request.path, machineName(), lastSystemError());
}

const FileCache::Entry& FileCache::open(const InspectFile& request) {
    const Path path = isFile(copyOf(request.path)) ? copyOf(request.path) : Path(request.path);
    const std::string stamp = InputFile(path).stamp();
    std::erase_if(m_entries,
                  [&](const Entry& entry) { return entry.request.path == request.path && entry.stamp != stamp; });
    for (const Entry& entry : m_entries)
        if (entry.request == request)
            return entry;
    m_entries.push_back({request, stamp, openDataFile(path, Layout(request.type), request.hints)});
    return m_entries.back();
}

void FileCache::forgetUnused() {
    std::erase_if(m_entries, [](const Entry& entry) { return entry.file.elements.use_count() == 1; });
}

SharedElements elementsOf(const Recipe& recipe, const Storage& storage, FileCache& files,
                          const std::vector<SharedElements>& starts, const Strings& names) {
    const Layout layout(storage.type);
    const Sizes& shape = storage.shape;
    const auto make = Overloaded{
        [&](const Recipe::Listed& listed) -> SharedElements {
            return std::make_shared<StoredElements>(layout, shape, listed.bytes);
        },
        [&](const Recipe::Formula& formula) { return formulaFill(layout, shape, formula.expression, starts, names); },
        [&](const Recipe::Random& random) { return randomFill(layout, shape, random.low, random.high, random.seed); },
        [&](const Recipe::File& file) -> SharedElements {
            return std::make_shared<Reshaped>(files.open({file.path, storage.type, file.hints}).file.elements, shape);
        },
        [&](const auto&) { return zeroFill(layout, shape); }};
    return patched(std::visit(make, recipe.base), recipe.patches);
}

} // namespace kp
