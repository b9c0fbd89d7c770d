#pragma once

#include "base/location.h"
#include "instrumenter/clang_names.h"

#include <clang/Lex/Preprocessor.h>

#include <map>

namespace kp {

/// A source after preprocessing. The user's macros are expanded, but the driver's own (CLK_LOCAL_MEM_FENCE, as_float)
/// keep their names, since Clang's values need not be the driver's.
class Tokens {
public:
    /// Collects what the preprocessor gives to the parser.
    explicit Tokens(clang::Preprocessor& preprocessor);

    std::size_t size() const { return m_tokens.size(); }
    /// Of the token at that place; size() if it is none of the user's.
    std::size_t indexOf(clang::SourceLocation place) const;
    std::string& operator[](std::size_t index) { return m_tokens.at(index).text; }
    const std::string& operator[](std::size_t index) const { return m_tokens.at(index).text; }
    /// The #pragma and #undef lines that a driver must see before that token.
    const std::string& directivesBefore(std::size_t index) const { return m_tokens.at(index).directives; }

    /// From `first` up to, but without, `end`.
    std::string text(std::size_t first, std::size_t end) const;
    std::string text(clang::SourceRange range) const;
    /// Whether it comes whole from one of the driver's macros.
    bool isDriversMacro(clang::SourceRange range) const;
    /// Where the user sees it: for a macro, where that is used.
    Location locate(clang::SourceLocation place) const;
    bool isUsers(clang::SourceLocation place) const;

private:
    class Directives;

    struct Token {
        std::string text;
        clang::SourceLocation driversMacro; ///< The name of the macro that it is a part of.
        std::string directives;
    };

    void add(const clang::Token& token);
    bool isInDriversHeader(clang::SourceLocation spelling) const;

    clang::Preprocessor& m_preprocessor;
    const clang::SourceManager& m_sources;
    std::vector<Token> m_tokens;
    llvm::DenseMap<clang::SourceLocation, std::size_t> m_indices;
    std::string m_directives;
    mutable std::map<clang::FileID, bool> m_isDriversHeader;
};

} // namespace kp
