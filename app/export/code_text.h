#pragma once

#include "base/text.h"

#include <set>

namespace kp {

enum class HostLanguage { C, Cpp, Python };

/// Puts the arguments in place of $1 to $9. What they hold is never taken for another such mark.
std::string phrase(std::string_view form, const Strings& arguments);

/// A string literal that stands for exactly these bytes. In Python it is a str, as the system gives file names.
std::string stringLiteral(HostLanguage language, std::string_view text);
/// As stringLiteral(), but in Python a bytes object.
std::string bytesLiteral(HostLanguage language, std::string_view bytes);

/// The names that code uses, leaving out strings, comments and members.
std::set<std::string> namesUsedIn(HostLanguage language, std::string_view code);

/// Lines of code, indented and wrapped as they are added.
class CodeText {
public:
    CodeText(HostLanguage language, int depth) : m_language(language), m_depth(depth) {}

    /// One line or several; nothing for empty text.
    void add(std::string_view lines);
    void say(std::string_view form, const Strings& arguments) { add(phrase(form, arguments)); }
    /// Starts a paragraph, under a comment if there is one.
    void paragraph(std::string_view comment = {});
    /// `head` is a loop or a condition, without a brace or colon.
    void open(const std::string& head);
    void close();

    const std::string& text() const { return m_text; }

private:
    void addLine(std::string_view line);

    HostLanguage m_language;
    int m_depth;
    bool m_startsBlock = true;
    std::string m_text;
};

} // namespace kp
