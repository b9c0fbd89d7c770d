#pragma once

#include <Qsci/qscilexercpp.h>

namespace kp {

/// C, with OpenCL's types, qualifiers, built-in functions and macros.
class OpenClLexer : public QsciLexerCPP {
public:
    explicit OpenClLexer(QsciScintilla* editor);

    const char* keywords(int set) const override;
    /// Gives the editor the present theme's colours and font.
    void applyTheme();

private:
    int m_firstSubstyle;
};

} // namespace kp
