#include "runner/memory/device_memory.h"

namespace kp {
namespace {

cl::Image2D makeImage(const Device& device, const Storage& storage, const Sizes& sides) {
    const cl::ImageFormat format(storage.format->order, storage.format->channelType);
    const cl_mem_flags flags = kernelAccessOf(storage);
    const cl_mem_object_type kind =
        std::array<cl_mem_object_type, 3>{CL_MEM_OBJECT_IMAGE1D, CL_MEM_OBJECT_IMAGE2D, CL_MEM_OBJECT_IMAGE3D}.at(
            storage.imageDimensions - 1);

    std::vector<cl::ImageFormat> offered;
    device.context.getSupportedImageFormats(flags, kind, &offered);
    if (std::ranges::none_of(offered, [&](const cl::ImageFormat& other) {
            return other.image_channel_order == format.image_channel_order &&
                   other.image_channel_data_type == format.image_channel_data_type;
        }))
        fail(Status::Unsupported, "This device does not offer the image format {}. Try an RGBA one.",
             storage.format->text());

    const cl_image_desc description{kind, sides[0], sides[1], sides[2]};
    cl_int outcome = CL_SUCCESS;
    cl_mem image = clCreateImage(device.context(), flags, &format, &description, nullptr, &outcome);
    if (outcome != CL_SUCCESS)
        throw cl::Error(outcome, "clCreateImage");
    return cl::Image2D(image); // The wrapper only holds the handle, whatever its kind.
}

class ImageMemory final : public DeviceMemory {
public:
    ImageMemory(const Device& device, const Storage& storage)
        : DeviceMemory(Layout(storage.type), storage.shape), m_queue(device.queue), m_sides(storage.shape) {
        m_sides.resize(3, 1);
        m_image = makeImage(device, storage, m_sides);
    }

    const cl::Memory& handle() const override { return m_image; }

    void copy(Range range, std::byte* to) const override {
        forEachBox(range, [&](const Triple& origin, const Triple& size, std::size_t offset) {
            m_queue.enqueueReadImage(m_image, CL_TRUE, origin, size, 0, 0, to + offset);
        });
    }

    void fill(const Elements& source) override {
        for (const Range& range : cut({0, count()}, 1 << 20)) {
            const Bytes pixels = source.read(range);
            forEachBox(range, [&](const Triple& origin, const Triple& size, std::size_t offset) {
                m_queue.enqueueWriteImage(m_image, CL_TRUE, origin, size, 0, 0, &pixels[offset]);
            });
        }
    }

private:
    using Triple = std::array<std::size_t, 3>;

    /// Covers a run of pixels with rectangles: the rest of a row, whole rows, the start of a row.
    template <class Transfer>
    void forEachBox(Range range, Transfer transfer) const {
        const std::uint64_t width = m_sides[0];
        for (std::uint64_t pixel = range.first; pixel < range.end();) {
            const Triple origin{pixel % width, pixel / width % m_sides[1], pixel / width / m_sides[1]};
            const std::uint64_t left = range.end() - pixel;
            const Triple size = origin[0] == 0 && left >= width
                                    ? Triple{width, std::min(left / width, m_sides[1] - origin[1]), 1}
                                    : Triple{std::min(left, width - origin[0]), 1, 1};
            transfer(origin, size, (pixel - range.first) * layout().size());
            pixel += size[0] * size[1];
        }
    }

    cl::CommandQueue m_queue;
    Sizes m_sides;
    cl::Image2D m_image;
};

} // namespace

std::shared_ptr<DeviceMemory> allocateImage(const Device& device, const Storage& storage) {
    return std::make_shared<ImageMemory>(device, storage);
}

} // namespace kp
