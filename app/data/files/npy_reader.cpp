#include "base/failure.h"
#include "base/lists.h"
#include "data/files/column_order.h"
#include "data/files/npy.h"

#include <array>
#include <cmath>
#include <map>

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

/// Puts a record's members in the order of the buffer's fields, or else of its members.
void orderByName(std::vector<NpyField>& fields, const Layout& layout) {
    Strings members = mapped(fields, [](const NpyField& field) { return field.member; });
    members.erase(std::unique(members.begin(), members.end()), members.end());
    const Strings wanted = members.size() == fields.size() ? namesOf(layout.fields()) : namesOf(layout.type().members);
    if (members.size() != wanted.size()) {
        if (countNamedColumns(members, wanted) > 0 && members.front() != wanted.front())
            refuse("Its members, {}, do not pair up with those of {}.", inQuotes(join(members, ", ")),
                   layout.type().name);
        return;
    }
    const std::vector<std::size_t> order = fieldsOfColumns(members, wanted);
    std::map<std::string, std::size_t> places;
    for (std::size_t index = 0; index < members.size(); ++index)
        places[members[index]] = order[index];
    std::ranges::stable_sort(fields, {}, [&](const NpyField& field) { return places.at(field.member); });
}

/// Whether rows of four numbers stand for a type of three lanes, as they do on the device.
bool hasPaddingColumn(const NpyHeader& header, const Layout& layout) {
    return !header.structured && header.fields.size() == 1 && header.axes.size() > 1 && header.axes.back() == 4 &&
           layout.type().kind == Type::Kind::Vector && layout.type().count == 3;
}

/// A source beyond the layout's fields is padding, and must be zero.
class Converted final : public Elements {
public:
    Converted(SharedElements records, std::vector<NpyField> sources, Layout layout, Sizes shape)
        : Elements(std::move(layout), std::move(shape)), m_records(std::move(records)), m_sources(std::move(sources)) {}

    void copy(Range range, std::byte* to) const override {
        const Piece records(*m_records, range);
        if (layout().hasPadding())
            std::memset(to, 0, range.count * layout().size());
        if (m_sources.size() > layout().fields().size())
            requireZeros(m_sources.back(), records.data(), range);
        for (std::size_t lane = 0; lane < layout().fields().size(); ++lane) {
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
    void requireZeros(const NpyField& padding, const std::byte* records, Range range) const {
        for (std::uint64_t k = 0; k < range.count; ++k) {
            std::array<std::byte, 8> value{};
            convert(padding, records + k * m_records->layout().size() + padding.offset, padding.scalar, value.data());
            if (Number::load(padding.scalar, value.data()).isTrue())
                refuse("Element {} of the file has a fourth number that is not 0, and {} has no place for it. Save "
                       "only the first three.",
                       range.first + k, layout().type().name);
        }
    }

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

SharedElements readNpy(const ByteSource& file, const Path& path, const Layout& layout) {
    const NpyHeader header = readNpyHeader(file);
    const std::vector<Field>& targets = layout.fields();
    std::vector<NpyField> sources = header.fields;
    if (sources.size() > targets.size())
        std::erase_if(sources, std::mem_fn(&NpyField::mayBePadding));
    if (header.structured && sources.size() != targets.size())
        refuse("Its records hold {}, but {} holds {}.", counted(sources.size(), "number"), layout.type().name,
               targets.size());
    const bool isPadded = hasPaddingColumn(header, layout);
    Sizes axes(header.axes.rbegin(), header.axes.rend());
    if (isPadded)
        axes[0] = targets.size();
    axes.insert(axes.begin(), sources.size());
    const Sizes shape = shapeOfElements(axes, layout);

    std::size_t recordSize = header.itemSize;
    if (header.structured) {
        orderByName(sources, layout);
    } else {
        sources.resize(targets.size() + isPadded, NpyField(sources.front()));
        recordSize = 0;
        for (NpyField& source : sources)
            source.offset = std::exchange(recordSize, recordSize + sizeOf(source.scalar));
    }

    const bool asOnDevice = recordSize == layout.size() && std::ranges::equal(sources, targets, [](auto& a, auto& b) {
                                return a.scalar == b.scalar && a.offset == b.offset && !a.bigEndian;
                            });
    const Layout recordLayout = asOnDevice ? layout : opaqueRecord(recordSize);
    SharedElements records = elementsInFile(file, header.dataOffset, recordLayout, shape);
    if (header.fortranOrder)
        records = deferredElements(path.filename(), recordLayout, shape, [=] {
            return std::make_shared<StoredElements>(
                recordLayout, shape, inRowOrder(records->read({0, records->count()}), header.axes, header.itemSize));
        });
    return asOnDevice ? records : std::make_shared<Converted>(records, std::move(sources), layout, shape);
}

} // namespace kp
