#include "analyser/image_calls.h"

namespace kp {
namespace {

bool isReferenceTo(CXCursor expression, CXCursor declaration) {
    bool found = false;
    const auto test = [&](CXCursor cursor) {
        found |=
            cursor.kind == CXCursor_DeclRefExpr && clang_equalCursors(clang_getCursorReferenced(cursor), declaration);
    };
    test(expression);
    forEachDescendant(expression, test);
    return found;
}

/// An image cannot be kept in a variable, so arguments are the only way that it travels.
class ImageFollower {
public:
    std::optional<Pixels> follow(CXCursor function, unsigned position) {
        const CXCursor image = clang_Cursor_getArgument(function, position);
        if (std::ranges::any_of(m_followed, [&](CXCursor known) { return clang_equalCursors(known, image); }))
            return std::nullopt;
        m_followed.push_back(image);
        std::optional<Pixels> pixels;
        forEachDescendant(function, [&](CXCursor cursor) {
            if (cursor.kind != CXCursor_CallExpr)
                return;
            if (const std::optional<Pixels> found = followInto(cursor, image))
                pixels = found;
        });
        return pixels;
    }

private:
    std::optional<Pixels> followInto(CXCursor call, CXCursor image) {
        for (int index = 0; index < clang_Cursor_getNumArguments(call); ++index) {
            const CXCursor argument = clang_Cursor_getArgument(call, index);
            if (!isImage(canonicalTypeOf(argument)) || !isReferenceTo(argument, image))
                continue;
            const CXCursor definition = clang_getCursorDefinition(clang_getCursorReferenced(call));
            if (const auto pixels =
                    clang_Cursor_isNull(definition) ? pixelsOfBuiltin(nameOf(call)) : follow(definition, index))
                return pixels;
        }
        return std::nullopt;
    }

    Cursors m_followed;
};

} // namespace

std::optional<Pixels> pixelsOfBuiltin(std::string_view name) {
    if (!name.starts_with("read_image") && !name.starts_with("write_image"))
        return std::nullopt;
    if (name.ends_with("ui"))
        return Pixels::UInt;
    return name.ends_with('i') ? Pixels::Int : Pixels::Float;
}

std::optional<Pixels> pixelsOfParameter(CXCursor function, unsigned position) {
    return ImageFollower().follow(function, position);
}

} // namespace kp
