#include "codecs/formats.h"

namespace kp {
namespace {

Samples readAnyPicture(const Path& path, PictureCodec codec, Decode part, bool wantsGrey) {
    switch (codec) {
    case PictureCodec::Png: return readPng(path, part);
    case PictureCodec::Tiff: return readTiff(path, part);
    case PictureCodec::Netpbm: return readNetpbm(path, part);
    default: return readWithStb(path, codec, part, wantsGrey);
    }
}

void writeAnyPicture(OutputFile& file, const Path& target, const Samples& picture) {
    switch (const PictureCodec codec = formatByEnding(target).codec) {
    case PictureCodec::Png: return writePng(file, picture);
    case PictureCodec::Tiff: return writeTiff(file, picture);
    case PictureCodec::Netpbm: return writeNetpbm(file, picture, endingOf(target) == ".pam");
    default: return writeWithStb(file, codec, picture);
    }
}

std::string_view withoutFullStop(std::string_view reason) {
    return reason.substr(0, reason.find_last_not_of(". \n") + 1);
}

} // namespace

Stream openStream(const Path& path, const char* mode) {
    Stream stream(std::fopen(path.c_str(), mode));
    if (!stream)
        refuse("Cannot open {}: {}.", path.string(), lastSystemError());
    return stream;
}

void refuseDecoding(std::string_view reason) {
    refuse("It is damaged, or not what its ending says: {}.", withoutFullStop(reason));
}

void refuseEncoding(std::string_view reason) {
    refuse("The file cannot be written: {}.", withoutFullStop(reason));
}

} // namespace kp

extern "C" const kp::Codecs* kernelpadCodecs() {
    using namespace kp;
    static constexpr Codecs all{readAnyPicture, writeAnyPicture, readWav, writeWav, listZip, openZipMember, writeZip};
    return &all;
}
