#pragma once

#include "analyser/cursors.h"
#include "protocol/analysis.h"

namespace kp {

/// A source as Clang has parsed it.
class Unit {
public:
    Unit(const ProgramSource& source, const Target& target);
    Unit(const Unit&) = delete;
    ~Unit();

    /// Those of the source and its headers, without Clang's own.
    const Cursors& declarations() const { return m_declarations; }
    Messages diagnostics() const;
    Strings includedFiles() const;

private:
    CXTranslationUnit m_unit = nullptr;
    Cursors m_declarations;
};

} // namespace kp
