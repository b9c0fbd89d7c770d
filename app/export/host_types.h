#pragma once

#include "data/type.h"
#include "export/host_dialect.h"
#include "export/host_library.h"
#include "export/host_names.h"

#include <functional>
#include <list>

namespace kp {

/// Numbers of one type that lie side by side in an element: a vector, an array, or one scalar.
struct NumberRun {
    std::string label; ///< Such as ".pos".
    std::string path;  ///< From an element to a number; $1 stands for the position in the run.
    Scalar scalar = Scalar::UChar;
    std::size_t count = 1;
    std::size_t firstLane = 0;
};

/// Whether Python takes a number from one element, or from all elements of an array at once.
enum class PathStart { Element, Column };

/// Declares the device's types in the host's language, byte for byte.
class HostTypes {
public:
    HostTypes(const HostDialect& dialect, HostNames& names, HostLibrary& library);

    std::string nameOf(const Type& type);
    /// As nameOf(), but NumPy makes vectors from lists of their scalars.
    std::string listedNameOf(const Type& type);
    /// One word, for the names of functions.
    std::string tagOf(const Type& type);
    /// Of one value, from the text of each of its numbers in order.
    std::string initialiser(const Type& type, const Strings& numbers);
    std::vector<NumberRun> runsOf(const Type& type, PathStart start);
    /// From an element to each of its numbers.
    Strings pathsOf(const Type& type, PathStart start);

private:
    /// With names that the host accepts and each union's counted member first; a bare array is put in a struct.
    const Type& hostType(const Type& type);
    Type adapted(Type type);
    std::string spelling(const Type& host);
    std::string structDeclaration(const Type& record);
    std::string dtypeDeclaration(const Type& record);
    std::string initialiser(const Type& host, Strings::const_iterator& number) const;
    void addRuns(const Type& host, NumberRun run, PathStart start, std::vector<NumberRun>& runs) const;

    const HostDialect& m_dialect;
    HostNames& m_names;
    HostLibrary& m_library;
    const HostNames m_memberNames;
    std::list<std::pair<Type, Type>> m_known;
    std::vector<std::pair<std::string, std::string>> m_vectors;
};

} // namespace kp
