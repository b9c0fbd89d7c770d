#pragma once

#include "data/files/codecs.h"

#include <cstdio>

// Each file of this folder is a thin face on one library. See Codecs for what the functions do.

namespace kp {

Samples readPng(const Path& path, Decode part);
void writePng(OutputFile& file, const Samples& picture);

/// JPEG, BMP and GIF.
Samples readWithStb(const Path& path, PictureCodec codec, Decode part, bool wantsGrey);
void writeWithStb(OutputFile& file, PictureCodec codec, const Samples& picture);

Samples readTiff(const Path& path, Decode part);
void writeTiff(OutputFile& file, const Samples& picture);

Samples readNetpbm(const Path& path, Decode part);
void writeNetpbm(OutputFile& file, const Samples& picture, bool asPam);

Samples readWav(const Path& path, Decode part);
void writeWav(OutputFile& file, const Samples& sound);

Strings listZip(const Path& path);
ByteSource openZipMember(const Path& path, const std::string& name);
void writeZip(OutputFile& file, const std::string& name, std::string_view bytes);

template <auto Close>
struct Closer {
    void operator()(auto* object) const { Close(object); }
};

/// Owns a C library's object, which `Close` ends.
template <class Object, auto Close>
using Handle = std::unique_ptr<Object, Closer<Close>>;
using Stream = Handle<std::FILE, std::fclose>;

Stream openStream(const Path& path, const char* mode);
[[noreturn]] void refuseDecoding(std::string_view reason);
[[noreturn]] void refuseEncoding(std::string_view reason);

} // namespace kp
