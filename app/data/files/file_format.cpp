#include "data/files/file_format.h"

#include "base/lists.h"

#include <array>

namespace kp {
namespace {

using namespace std::string_view_literals;

/// Signatures are long enough that an array of numbers does not begin with one by chance.
const std::vector<FileFormat>& knownFormats() {
    using enum FileKind;
    static const std::vector<FileFormat> formats{
        {"raw bytes", Raw, ".bin .raw"},
        {"a NumPy array", Npy, ".npy", {"\x93NUMPY"}},
        {"a NumPy archive", Npz, ".npz"},
        {"a table", Table, ".csv .tsv .txt"},
        {"a MatrixMarket matrix", MatrixMarket, ".mtx", {"%%MatrixMarket", "%MatrixMarket", "%%matrixmarket"}},
        {"a PNG picture", Picture, ".png", {"\x89PNG"}, PictureCodec::Png},
        {"a JPEG picture",
         Picture,
         ".jpg .jpeg .jfif",
         {"\xFF\xD8\xFF\xE0", "\xFF\xD8\xFF\xE1", "\xFF\xD8\xFF\xE2", "\xFF\xD8\xFF\xDB", "\xFF\xD8\xFF\xEE",
          "\xFF\xD8\xFF\xFE"},
         PictureCodec::Jpeg},
        {"a TIFF picture",
         Picture,
         ".tif .tiff",
         {"II*\0"sv, "MM\0*"sv, "II+\0\x08\0"sv, "MM\0+\0\x08"sv},
         PictureCodec::Tiff},
        {"a Netpbm picture", Picture, ".pgm .ppm .pnm .pam", {}, PictureCodec::Netpbm},
        {"a PBM picture", Picture, ".pbm", {}, PictureCodec::Netpbm, false},
        {"a BMP picture", Picture, ".bmp", {"BM????\0\0\0\0??\0\0?\0\0\0"sv}, PictureCodec::Bmp},
        {"a GIF picture", Picture, ".gif", {"GIF87a", "GIF89a"}, PictureCodec::Gif, false},
        {"a WAV sound", Sound, ".wav", {"RIFF????WAVE", "RIFX????WAVE", "RF64????WAVE"}},

        {"a spreadsheet", Foreign, ".xlsx .xlsm .xlsb .xls .ods .numbers", {"\xD0\xCF\x11\xE0\xA1\xB1"}},
        {"a ZIP archive", Foreign, ".zip", {"PK\x03\x04", "PK\x05\x06"}},
        {"a packed file",
         Foreign,
         ".gz .tgz .bz2 .xz .zst .lz4 .7z .rar .tar",
         {"\x1F\x8B\x08\0"sv, "\x1F\x8B\x08\x08", "BZh?1AY&SY", "\xFD\x37zXZ", "\x28\xB5\x2F\xFD", "\x04\x22\x4D\x18",
          "7z\xBC\xAF", "Rar!\x1A"}},
        {"a MATLAB file", Foreign, ".mat", {"MATLAB 5.0", "MATLAB 7.3"}},
        {"an HDF file", Foreign, ".h5 .hdf5 .hdf", {"\x89HDF", "\x0E\x03\x13\x01"}},
        {"a NetCDF file", Foreign, ".nc", {"CDF\x01", "CDF\x02", "CDF\x05"}},
        {"a FITS file", Foreign, ".fits .fit .fts", {"SIMPLE  ="}},
        {"a Parquet or Arrow table", Foreign, ".parquet .arrow .feather", {"PAR1\x15", "ARROW1\0"sv}},
        {"a database", Foreign, ".sqlite .sqlite3", {"SQLite format 3"}},
        {"a Python pickle", Foreign, ".pkl .pickle", {"\x80\x04\x95????\0\0\0\0"sv, "\x80\x05\x95????\0\0\0\0"sv}},
        {"a file of tensors", Foreign, ".pt .pth .safetensors .onnx .gguf", {"GGUF?\0\0\0"sv, "???\0\0\0\0\0{\""sv}},
        {"an R data file", Foreign, ".rds .rdata"},
        {"a medical scan", Foreign, ".dcm .nii .nrrd .mha .mhd", {"NRRD000"}},
        {"a mesh", Foreign, ".obj .ply .stl .off .vtk .vti .vtu .gltf .glb", {"ply\nformat", "ply\r\nformat", "# vtk"}},
        {"a WebP picture", Foreign, ".webp", {"RIFF????WEBP"}},
        {"an OpenEXR picture", Foreign, ".exr", {"\x76\x2F\x31\x01"}},
        {"a Radiance picture", Foreign, ".hdr", {"#?RADIANCE", "#?RGBE"}},
        {"a PFM picture", Foreign, ".pfm"},
        {"a JPEG 2000 or JPEG XL picture", Foreign, ".jp2 .j2k .jxl", {"\0\0\0\x0CjP  "sv, "\0\0\0\x0CJXL "sv}},
        {"an HEIF or AVIF picture", Foreign, ".heic .heif .avif", {"\0\0\0?ftyphei"sv, "\0\0\0?ftypavi"sv}},
        {"a camera's raw picture", Foreign, ".dng .cr2 .cr3 .nef .arw"},
        {"a picture of another format",
         Foreign,
         ".tga .psd .ico .dds .ktx .pcx .qoi .svg",
         {"8BPS\0"sv, "DDS |", "qoif"}},
        {"a sound of another format",
         Foreign,
         ".mp3 .flac .ogg .opus .m4a .aac .aif .aiff .au .wma",
         {"fLaC", "OggS\0"sv, "ID3\x03\0"sv, "ID3\x04\0"sv, "FORM????AIF", ".snd\0"sv}},
        {"a video",
         Foreign,
         ".mp4 .mov .avi .mkv .webm .y4m",
         {"\0\0\0?ftyp"sv, "RIFF????AVI ", "\x1A\x45\xDF\xA3", "YUV4MPEG"}},
        {"a document", Foreign, ".pdf .doc .docx .odt .rtf .md .html", {"%PDF-", "{\\rtf"}},
        {"JSON", Foreign, ".json .jsonl"},
        {"XML, YAML or TOML", Foreign, ".xml .yaml .yml .toml", {"<?xml "}},
        {"source code", Foreign, ".cl .h .c .cpp .hpp .py"},
        {"UTF-16 text", Foreign, "", {"\xFF\xFE?\0?\0?\0?\0"sv, "\xFE\xFF\0?\0?\0?\0?"sv}},
    };
    return formats;
}

const FileFormat& firstFormat(const std::function<bool(const FileFormat&)>& fits) {
    static const FileFormat unknown{"raw bytes", FileKind::Unknown};
    const auto found = std::ranges::find_if(knownFormats(), fits);
    return found == knownFormats().end() ? unknown : *found;
}

bool hasSignature(std::string_view start, std::string_view signature) {
    return std::ranges::equal(start.substr(0, signature.size()), signature,
                              [](char byte, char wanted) { return byte == wanted || wanted == '?'; });
}

/// Their signature is only two letters, so what follows must fit too.
bool hasPortableHeader(std::string_view start, std::string_view secondLetters) {
    if (start.size() < 8 || start[0] != 'P' || !containsText(secondLetters, start.substr(1, 1)) || !isSpace(start[2]))
        return false;
    const Strings words = splitWords(start.substr(2, 40));
    return words.size() > 1 &&
           (words[0].starts_with('#') || words[0] == "WIDTH" || (parseCount(words[0]) && parseCount(words[1])));
}

} // namespace

std::string endingOf(const Path& path) {
    return lowerCase(path.extension().string());
}

const FileFormat& formatByEnding(const Path& path) {
    const std::string ending = endingOf(path);
    return firstFormat([&](const FileFormat& format) { return contains(splitWords(format.endings), ending); });
}

const FileFormat& formatByContents(std::string_view start) {
    if (hasPortableHeader(start, "1234567"))
        return formatByEnding("a.pnm");
    if (hasPortableHeader(start, "Ff"))
        return formatByEnding("a.pfm");
    if (start.size() > 262 && start.substr(257).starts_with("ustar"))
        return formatByEnding("a.tar");
    if (start.size() > 132 && start.substr(128).starts_with("DICM"))
        return formatByEnding("a.dcm");
    start = withoutByteOrderMark(start);
    return firstFormat([&](const FileFormat& format) {
        return std::ranges::any_of(format.signatures, [&](auto signature) { return hasSignature(start, signature); });
    });
}

FileKind fileKindOf(const Path& path) {
    return formatByEnding(path).kind;
}

std::vector<FileFilter> dataFileFilters(FileUse use) {
    const auto filter = [use](const char* title, std::initializer_list<FileKind> kinds) {
        FileFilter result{title};
        for (const FileFormat& format : knownFormats())
            if (contains(kinds, format.kind) && (format.isWritten || use == FileUse::Reading))
                append(result.endings, splitWords(format.endings));
        return result;
    };
    FileFilter tables = filter("Tables", {FileKind::Table, FileKind::MatrixMarket});
    if (use == FileUse::Reading)
        tables.endings.emplace_back(".dat");
    return {filter("NumPy", {FileKind::Npy, FileKind::Npz}), tables, filter("Pictures", {FileKind::Picture}),
            filter("Sounds", {FileKind::Sound}), filter("Raw bytes", {FileKind::Raw})};
}

} // namespace kp
