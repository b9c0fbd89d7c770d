#include "base/failure.h"
#include "base/lists.h"
#include "data/files/data_file.h"
#include "data/files/npy.h"

#include <array>
#include <cmath>

namespace kp {
namespace {

/// Bytes seen as records of one size, which is all that reading and reordering need to know.
Layout opaqueRecord(std::size_t size) {
    return Layout(Type{.size = size});
}

Bytes inRowOrder(const Bytes& fortran, const Sizes& axes, std::size_t itemSize) {
    Sizes strides(axes.size(), itemSize);
    for (std::size_t axis = 1; axis < axes.size(); ++axis)
        strides[axis] = strides[axis - 1] * axes[axis - 1];
    Bytes rows(fortran.size());
    Sizes position(axes.size());
    for (std::size_t to = 0, from = 0; to < rows.size(); to += itemSize) {
        std::memcpy(&rows[to], &fortran[from], itemSize);
        for (std::size_t axis = axes.size(); axis-- > 0;) {
            from += strides[axis];
            if (++position[axis] < axes[axis])
                break;
            from -= strides[axis] * std::exchange(position[axis], 0);
        }
    }
    return rows;
}

/// Members are taken by name if all the names are the struct's own, and by position otherwise.
void orderByName(std::vector<NpyField>& fields, const Type& type) {
    const Strings names = namesOf(type.members);
    if (std::ranges::all_of(fields, [&](const NpyField& field) { return contains(names, field.member); }))
        std::ranges::stable_sort(fields, {},
                                 [&](const NpyField& field) { return std::ranges::find(names, field.member); });
}

class Converted final : public Elements {
public:
    Converted(SharedElements records, std::vector<NpyField> sources, Layout layout, Sizes shape)
        : Elements(std::move(layout), std::move(shape)), m_records(std::move(records)), m_sources(std::move(sources)) {}

    void copy(Range range, std::byte* to) const override {
        const Piece records(*m_records, range);
        if (layout().hasPadding())
            std::memset(to, 0, range.count * layout().size());
        for (std::size_t lane = 0; lane < m_sources.size(); ++lane) {
            const NpyField& source = m_sources[lane];
            const Field& target = layout().fields()[lane];
            for (std::uint64_t k = 0; k < range.count; ++k) {
                try {
                    convert(source, records.data() + k * m_records->layout().size() + source.offset, target.scalar,
                            to + k * layout().size() + target.offset);
                } catch (const Failure& failure) {
                    refuse("Element {} of the file: {}", range.first + k, failure.message.text);
                }
            }
        }
    }

private:
    static void convert(const NpyField& source, const std::byte* from, Scalar target, std::byte* to) {
        std::array<std::byte, 8> swapped{};
        if (source.bigEndian) {
            std::reverse_copy(from, from + sizeOf(source.scalar), swapped.begin());
            from = swapped.data();
        }
        if (source.scalar == target)
            return visitScalar(target, [&]<class T>(T) { storeAs(loadAs<T>(from), to); });
        // NumPy's default type into OpenCL's usual one is common enough to deserve the short way.
        if (source.scalar == Scalar::Double && target == Scalar::Float && std::abs(loadAs<double>(from)) < 1e38)
            return storeAs(static_cast<float>(loadAs<double>(from)), to);
        Number::load(source.scalar, from).store(target, to);
    }

    SharedElements m_records;
    std::vector<NpyField> m_sources;
};

} // namespace

SharedElements readNpy(InputFile file, const Layout& layout) {
    const NpyHeader header = readNpyHeader(file);
    const std::vector<Field>& targets = layout.fields();
    Sizes axes(header.axes.rbegin(), header.axes.rend());
    axes.insert(axes.begin(), header.fields.size());
    if (header.structured && header.fields.size() != targets.size())
        refuse("Its records hold {}, but {} holds {}.", counted(header.fields.size(), "number"), layout.type().name,
               targets.size());
    const Sizes shape = shapeOfElements(axes, layout);

    std::vector<NpyField> sources = header.fields;
    std::size_t recordSize = header.itemSize;
    if (header.structured) {
        orderByName(sources, layout.type());
    } else {
        sources.resize(targets.size(), sources.front());
        recordSize = 0;
        for (NpyField& source : sources)
            source.offset = std::exchange(recordSize, recordSize + sizeOf(source.scalar));
    }

    const bool asOnDevice = recordSize == layout.size() && std::ranges::equal(sources, targets, [](auto& a, auto& b) {
                                return a.scalar == b.scalar && a.offset == b.offset && !a.bigEndian;
                            });
    const Layout recordLayout = asOnDevice ? layout : opaqueRecord(recordSize);
    SharedElements records = elementsInFile(std::move(file), header.dataOffset, recordLayout, shape);
    if (header.fortranOrder)
        records = std::make_shared<StoredElements>(
            recordLayout, shape, inRowOrder(records->read({0, records->count()}), header.axes, header.itemSize));
    return asOnDevice ? records : std::make_shared<Converted>(records, std::move(sources), layout, shape);
}

} // namespace kp
