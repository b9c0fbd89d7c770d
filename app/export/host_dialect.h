#pragma once

#include "export/code_text.h"

#include <array>

namespace kp {

/// What one language says for each thing that a host program does. The comments name $1, $2 and so on; see phrase().
/// An empty phrase says nothing.
struct HostDialect {
    using Phrase = std::string_view;

    HostLanguage language;
    std::string_view id; ///< For --to.
    std::string_view title;
    std::string_view fileName;
    std::string_view command; ///< Builds and runs the program.
    std::array<std::string_view, 2> helpers;
    std::string_view reserved;

    Phrase file;   ///< command, further includes, helpers, main function
    Phrase start;  ///< source file, build options
    Phrase finish; ///< The end of the steps.
    Phrase judge;
    Phrase verdict;
    Phrase success;
    Phrase giveUp; ///< message

    Phrase constant;   ///< name, type, value
    Phrase assignment; ///< place, value
    Phrase cast;       ///< type, value
    Phrase loop;       ///< counter, count
    Phrase condition;  ///< test
    Phrase leave;

    Phrase zeros;   ///< array, type, count
    Phrase listed;  ///< array, type, elements
    Phrase text;    ///< array, type, count, literal, size
    Phrase loaded;  ///< array, type, count, file
    Phrase release; ///< array

    Phrase flag;          ///< name
    Phrase buffer;        ///< name, flags, array, count, type
    Phrase image;         ///< name, flags, array, order, channel type, dimensions, sides, three sides, pitches
    Phrase releaseBuffer; ///< name
    Phrase sampler;       ///< name, is normalized, addressing, filter
    Phrase releaseSampler;
    Phrase kernel; ///< name, literal
    Phrase releaseKernel;
    Phrase releaseDevice;

    /// Python passes all arguments to the launch; the others set each first, with `setArgument`.
    Phrase setArgument;    ///< kernel, position, argument, parameter's name
    Phrase objectArgument; ///< name
    Phrase nullArgument;
    Phrase localArgument;  ///< count, type, the type's size
    Phrase scalarArgument; ///< type, value
    Phrase valueArgument;  ///< type, initialiser
    Phrase sizes;          ///< list
    Phrase noSizes;
    Phrase launch; ///< kernel, dimensions, offset, global, local, arguments and offset as Python has them
    Phrase swap;   ///< one, other

    Phrase readBuffer; ///< array, type, buffer, count
    Phrase readImage;  ///< array, type, image, three sides
    Phrase reader;     ///< function, type
    Phrase printer;    ///< function, type, format, numbers
    Phrase print;      ///< function, label, array, count
    Phrase printText;  ///< label, array, count
    Phrase match;      ///< function, label, got, wanted, count, tolerance
    Phrase tolerance;  ///< ulp, rtol, atol

    bool isPython() const { return language == HostLanguage::Python; }
};

/// In the order of HostLanguage.
const std::array<HostDialect, 3>& hostDialects();

} // namespace kp
