#pragma once

#include "base/failure.h"
#include "base/text.h"

#include <functional>

namespace kp {

/// A stranger's source, changed so that no compiler reads another file for it.
///
/// A directive's name cannot come from a macro, so every word that could name such a directive gets an ending. In a
/// comment, in skipped code or as a variable's name that changes nothing; as a directive it is an error. So there is no
/// need to know which it is, on which Clang and a driver may disagree.
class SealedSource {
public:
    /// #include "NAME" stays as it is where `mayInclude` accepts the name.
    SealedSource(std::string_view source, const std::function<bool(const std::string&)>& mayInclude);

    const std::string& text() const { return m_text; }
    /// Words a compiler's message about text() for the one who wrote the source.
    void explain(Message& message) const;

private:
    std::string m_text;
};

} // namespace kp
