#include "codecs/formats.h"

#include <zip.h>

#include <mutex>

namespace kp {
namespace {

using Archive = Handle<zip_t, zip_discard>;

Archive openArchive(const Path& path) {
    int code = 0;
    Archive archive(zip_open(path.c_str(), ZIP_RDONLY, &code));
    if (archive)
        return archive;
    zip_error_t error;
    zip_error_init_with_code(&error, code);
    const std::string reason = zip_error_strerror(&error);
    zip_error_fini(&error);
    refuseDecoding(reason);
}

class ZipMember {
public:
    ZipMember(const Path& path, const std::string& name) : m_name(path.filename()), m_archive(openArchive(path)) {
        zip_stat_t facts{};
        if (zip_stat(m_archive.get(), name.c_str(), 0, &facts) == 0)
            m_file.reset(zip_fopen_index(m_archive.get(), facts.index, 0));
        if (!m_file)
            refuseDecoding(zip_strerror(m_archive.get()));
        m_size = facts.size;
        requireRoomToUnpack(m_size);
        m_bytes = std::make_unique_for_overwrite<std::byte[]>(m_size + 1);
    }

    std::uint64_t size() const { return m_size; }

    void read(std::uint64_t offset, std::span<std::byte> into) {
        unpackUpTo(offset + into.size());
        std::memcpy(into.data(), &m_bytes[offset], into.size());
    }

private:
    void unpackUpTo(std::uint64_t end) {
        const std::scoped_lock lock(m_mutex);
        if (end > m_unpacked && m_damage.empty()) {
            const auto wanted = static_cast<zip_int64_t>(end - m_unpacked);
            // The checksum is tested by a read past the end.
            if (end > m_size || zip_fread(m_file.get(), &m_bytes[m_unpacked], wanted) != wanted ||
                (end == m_size && zip_fread(m_file.get(), &m_bytes[end], 1) != 0))
                m_damage = zip_file_get_error(m_file.get())->zip_err != 0 ? zip_file_strerror(m_file.get())
                                                                          : "an array is not of the size that it says";
            m_unpacked = end;
        }
        if (!m_damage.empty())
            refuse("{} is damaged: {}.", m_name, m_damage);
    }

    std::string m_name;
    Archive m_archive;
    Handle<zip_file_t, zip_fclose> m_file;
    std::uint64_t m_size = 0;
    std::unique_ptr<std::byte[]> m_bytes;
    std::mutex m_mutex;
    std::uint64_t m_unpacked = 0;
    std::string m_damage;
};

} // namespace

Strings listZip(const Path& path) {
    const Archive archive = openArchive(path);
    Strings names;
    for (zip_int64_t index = 0; index < zip_get_num_entries(archive.get(), 0); ++index)
        if (const char* name = zip_get_name(archive.get(), index, 0))
            names.emplace_back(name);
    return names;
}

ByteSource openZipMember(const Path& path, const std::string& name) {
    const auto member = std::make_shared<ZipMember>(path, name);
    return {member->size(), [member](std::uint64_t offset, std::span<std::byte> into) { member->read(offset, into); }};
}

void writeZip(OutputFile& file, const std::string& name, std::string_view bytes) {
    // Made in memory, since libzip would replace the file in a way of its own.
    const Handle<zip_source_t, zip_source_free> memory(zip_source_buffer_create(nullptr, 0, 0, nullptr));
    Archive archive(zip_open_from_source(memory.get(), ZIP_TRUNCATE, nullptr));
    if (!archive)
        throw std::bad_alloc();
    zip_source_keep(memory.get());
    zip_source_t* const contents = zip_source_buffer(archive.get(), bytes.data(), bytes.size(), 0);
    if (zip_file_add(archive.get(), name.c_str(), contents, 0) < 0 ||
        zip_set_file_compression(archive.get(), 0, ZIP_CM_STORE, 0) != 0 || zip_close(archive.get()) != 0)
        refuseEncoding(zip_strerror(archive.get()));
    std::ignore = archive.release(); // Closing freed it.

    zip_source_open(memory.get());
    std::string piece(1 << 20, '\0');
    for (zip_int64_t count = 0; (count = zip_source_read(memory.get(), piece.data(), piece.size())) != 0;) {
        if (count < 0)
            refuseEncoding(zip_error_strerror(zip_source_error(memory.get())));
        file.write(std::string_view(piece).substr(0, count));
    }
}

} // namespace kp
