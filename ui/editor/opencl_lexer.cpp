#include "ui/editor/opencl_lexer.h"

#include "base/lists.h"
#include "language/builtins.h"
#include "ui/theme/theme.h"

#include <Qsci/qsciscintilla.h>

namespace kp {
namespace {

/// Every word of `starts` joined to every word of `ends`, in which "-" stands for nothing.
std::string combined(std::string_view starts, std::string_view ends) {
    std::string words;
    for (const std::string& start : splitWords(starts))
        for (const std::string& end : splitWords(ends))
            words += start + (end == "-" ? "" : end) + " ";
    return words;
}

const std::string numberTypes =
    combined("char uchar short ushort int uint long ulong half float double", "- 2 3 4 8 16");

const std::string types =
    numberTypes + "void bool signed unsigned size_t ptrdiff_t intptr_t uintptr_t sampler_t event_t image1d_t image2d_t "
                  "image3d_t image1d_array_t image2d_array_t image1d_buffer_t atomic_int atomic_uint atomic_flag pipe";

const std::string qualifiers =
    combined("__", "kernel global local constant private generic read_only write_only read_write attribute__") +
    "kernel global local constant private generic read_only write_only read_write";

const std::string macros =
    combined("CLK_", "LOCAL_MEM_FENCE GLOBAL_MEM_FENCE IMAGE_MEM_FENCE NORMALIZED_COORDS_TRUE NORMALIZED_COORDS_FALSE "
                     "ADDRESS_NONE ADDRESS_CLAMP ADDRESS_CLAMP_TO_EDGE ADDRESS_REPEAT ADDRESS_MIRRORED_REPEAT "
                     "FILTER_NEAREST FILTER_LINEAR") +
    combined(combined("M_", "E LOG2E LOG10E LN2 LN10 PI PI_2 PI_4 1_PI 2_PI 2_SQRTPI SQRT2 SQRT1_2"), "- _F") +
    combined("FLT_ DBL_ HALF_", "MAX MIN EPSILON DIG MANT_DIG MAX_EXP MIN_EXP") +
    combined("CHAR SCHAR UCHAR SHRT USHRT INT UINT LONG ULONG", "_MAX _MIN") +
    "CHAR_BIT MAXFLOAT HUGE_VAL HUGE_VALF INFINITY NAN NULL __FILE__ __LINE__ __OPENCL_VERSION__ __OPENCL_C_VERSION__ "
    "__ENDIAN_LITTLE__ __IMAGE_SUPPORT__ __FAST_RELAXED_MATH__";

} // namespace

OpenClLexer::OpenClLexer(QsciScintilla* editor) : QsciLexerCPP(editor) {
    editor->setLexer(this);
    // The lexer cannot know the -D macros, so it must not grey out what they switch on.
    editor->SendScintilla(QsciScintilla::SCI_SETPROPERTY, "lexer.cpp.track.preprocessor", "0");
    setFoldCompact(false);
    m_firstSubstyle = static_cast<int>(editor->SendScintilla(QsciScintilla::SCI_ALLOCATESUBSTYLES, Identifier, 2));
    editor->SendScintilla(QsciScintilla::SCI_SETIDENTIFIERS, m_firstSubstyle, qualifiers.c_str());
    editor->SendScintilla(QsciScintilla::SCI_SETIDENTIFIERS, m_firstSubstyle + 1, macros.c_str());
}

const char* OpenClLexer::keywords(int set) const {
    static const std::string functions = join(namesOf(builtins()), " ");
    switch (set) {
    case 1:
        return "break case const continue default do else enum extern false for goto if inline register restrict "
               "return sizeof "
               "static struct switch true typedef union volatile while";
    case 2: return types.c_str();
    case 4: return functions.c_str();
    default: return nullptr;
    }
}

void OpenClLexer::applyTheme() {
    const Theme& colours = theme();
    setDefaultPaper(colours.base);
    setDefaultColor(colours.text);
    setPaper(colours.base);
    setColor(colours.text);
    setFont(codeFont());
    const auto paint = [this](const QColor& colour, std::initializer_list<int> styles) {
        for (const int style : styles) {
            setColor(colour, style);
            setEolFill(false, style);
            editor()->SendScintilla(QsciScintilla::SCI_STYLESETFORE, style, colour);
        }
    };
    for (const int style : {m_firstSubstyle, m_firstSubstyle + 1, int{QsciScintilla::STYLE_DEFAULT}}) {
        setPaper(colours.base, style);
        setFont(codeFont(), style);
    }
    paint(colours.comment, {Comment, CommentLine, CommentDoc, CommentLineDoc, CommentDocKeyword, CommentDocKeywordError,
                            PreProcessorComment, PreProcessorCommentLineDoc});
    paint(colours.number, {Number});
    paint(colours.keyword, {Keyword});
    paint(colours.type, {KeywordSet2});
    paint(colours.function, {GlobalClass});
    paint(colours.string, {DoubleQuotedString, SingleQuotedString, UnclosedString});
    paint(colours.macro, {PreProcessor, m_firstSubstyle + 1});
    paint(colours.qualifier, {m_firstSubstyle});
}

} // namespace kp
