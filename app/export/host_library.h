#pragma once

#include "export/code_text.h"

namespace kp {

/// Named pieces of code, of which a program gets only those that it uses.
class HostLibrary {
public:
    explicit HostLibrary(HostLanguage language) : m_language(language) {}

    void add(std::string name, std::string code);
    /// Adds the pieces of a file in resources/export, each of which follows a line "@ NAME". Scalar types after the
    /// name make one piece for each, with $1 for that type, $2 for the host's, $3 for its printf format and $4 for
    /// the relative error that it is forgiven.
    void addAll(std::string_view file);

    Strings names() const;
    /// What `code` needs: in the order of adding, but each piece after those that it needs itself.
    Strings neededBy(std::string_view code) const;

private:
    struct Entry {
        std::string name;
        std::string code;
    };

    void collect(const Entry& entry, std::vector<const Entry*>& found, std::set<const Entry*>& seen) const;

    HostLanguage m_language;
    std::vector<Entry> m_entries;
};

} // namespace kp
