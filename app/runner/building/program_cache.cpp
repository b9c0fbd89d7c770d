#include "runner/building/program_cache.h"

#include "protocol/wire/encoding.h"

#include <fstream>

// A file is empty, to say that its program has run once, or it is: a line with the digest of the driver and the rest,
// a line with the size of the encoded result, that result, and the binary.

namespace kp {
namespace {

namespace fs = std::filesystem;

/// Whether what follows the word "include" names one of the source's headers, as found by way of its folders.
bool namesKnownHeader(std::string_view rest, const ProgramSource& source) {
    rest = trimmed(rest);
    if (rest.size() < 2 || (rest[0] != '"' && rest[0] != '<') || rest[1] == '/')
        return false;
    const Path name = Path(rest.substr(1, rest.find_first_of("\">", 1) - 1)).filename();
    return std::ranges::any_of(source.headers,
                               [&](const SourceText& header) { return Path(header.path).filename() == name; });
}

bool readsNothingElse(std::string_view text, const ProgramSource& source) {
    const std::string joined = replaced(replaced(text, "\\\r\n", ""), "\\\n", "");
    for (const char* word : {"__DATE__", "__TIME", "__has_include", "__has_embed", "incbin"})
        if (containsText(joined, word))
            return false;
    for (std::string_view rest = joined; !rest.empty();) {
        std::string_view line = takeLine(rest);
        line.remove_prefix(std::min({line.find('#'), line.find("%:"), line.size()}));
        for (const std::string_view word : {"include", "import", "embed"})
            if (const std::size_t at = line.find(word);
                at != std::string_view::npos && !namesKnownHeader(line.substr(at + word.size()), source))
                return false;
    }
    return true;
}

} // namespace

bool ProgramCache::isSelfContained(const ProgramSource& source) {
    const auto isPlain = [&](const std::string& option) {
        return (option.starts_with("-D") || option.starts_with("-U") || option.starts_with("-cl-") || option == "-w" ||
                option == "-Werror") &&
               readsNothingElse(option, source);
    };
    return std::ranges::all_of(source.options, isPlain) && readsNothingElse(source.main.text, source) &&
           std::ranges::all_of(source.headers,
                               [&](const SourceText& header) { return readsNothingElse(header.text, source); });
}

std::optional<ProgramCache::Entry> ProgramCache::read(const std::string& key) const {
    if (!isFile(pathOf(key)))
        return std::nullopt;
    try {
        const InputFile file(pathOf(key));
        const std::string bytes = file.read(0, std::min(file.size(), mostBytes));
        std::string_view rest = bytes;
        if (const std::string_view check = takeLine(rest); check != digest(m_driver + key + digest(rest)))
            return std::nullopt;
        const std::uint64_t size = parseCount(takeLine(rest)).value_or(0);
        return Entry{decode<BuildResult>(rest.substr(0, size)), std::string(rest.substr(size))};
    } catch (const std::exception&) {
        return std::nullopt;
    }
}

void ProgramCache::write(const Entry& entry) const {
    const std::string result = encode(entry.result);
    const std::string rest = fmt::format("{}\n{}{}", result.size(), result, entry.binary);
    writeFile(pathOf(entry.result.key), digest(m_driver + entry.result.key + digest(rest)) + '\n' + rest);
}

std::optional<ProgramCache::Entry> ProgramCache::find(const std::string& key) const {
    std::optional<Entry> entry = read(key);
    if (!entry)
        return std::nullopt;
    std::error_code ignored;
    last_write_time(pathOf(key), fs::file_time_type::clock::now(), ignored);
    return entry->binary.empty() ? std::nullopt : entry;
}

void ProgramCache::offer(const BuildResult& result, const std::function<std::string()>& makeBinary) const {
    if (read(result.key))
        return;
    try {
        if (const Path path = pathOf(result.key); !isFile(path)) {
            create_directories(m_folder);
            std::ofstream(path, std::ios::app).flush();
        } else {
            write({result, ""});
            if (std::string binary = makeBinary(); binary.size() <= mostBytes / 8)
                write({result, std::move(binary)});
        }
        dropOldest();
    } catch (const std::exception&) {
        return;
    }
}

void ProgramCache::dropOldest() const {
    struct File {
        fs::file_time_type used;
        std::uint64_t size;
        Path path;
    };
    std::vector<File> files;
    std::error_code gone; // Another process may be doing the same.
    for (const fs::directory_entry& entry : fs::directory_iterator(m_folder))
        if (File file{entry.last_write_time(gone), entry.file_size(gone), entry.path()}; !gone)
            files.push_back(std::move(file));
    std::ranges::sort(files, std::greater(), &File::used);
    std::uint64_t total = 0;
    for (std::size_t index = 0; index < files.size(); ++index)
        if (total += files[index].size; index >= mostFiles || total > mostBytes)
            remove(files[index].path, gone);
}

} // namespace kp
