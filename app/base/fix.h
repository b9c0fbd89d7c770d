#pragma once

#include "base/location.h"

#include <cstdint>
#include <variant>
#include <vector>

namespace kp {

/// What would settle a message or show its subject, for the window to offer as a link.
struct Fix {
    struct SetGlobal {
        StepId step;
        std::vector<std::uint64_t> sizes;
        bool operator==(const SetGlobal&) const = default;
    };
    struct SetLocal {
        StepId step;
        std::vector<std::uint64_t> sizes;
        bool operator==(const SetLocal&) const = default;
    };
    struct Define {
        std::string name;
        std::string value; ///< A first try, which the user will likely change.
        bool operator==(const Define&) const = default;
    };
    struct AllowOptions {
        bool operator==(const AllowOptions&) const = default;
    };
    struct RemoveBuffer {
        std::string name;
        bool operator==(const RemoveBuffer&) const = default;
    };
    struct SetTolerance {
        std::string buffer;
        std::string rtol; ///< As a setup spells it; empty to leave it out. So is `atol`.
        std::string atol;
        bool operator==(const SetTolerance&) const = default;
    };
    struct Check {
        bool isQuick = false;
        bool operator==(const Check&) const = default;
    };
    struct EditText {
        std::vector<TextEdit> edits; ///< The last in the file comes first, so they can be applied in order.
        bool operator==(const EditText&) const = default;
    };
    struct ShowCell {
        std::string buffer;
        std::uint64_t element = 0;
        bool operator==(const ShowCell&) const = default;
    };

    std::string label;
    std::variant<SetGlobal, SetLocal, Define, AllowOptions, RemoveBuffer, SetTolerance, Check, EditText, ShowCell>
        action;

    /// Null unless it is of that kind.
    template <class Action>
    const Action* as() const {
        return std::get_if<Action>(&action);
    }
    bool operator==(const Fix&) const = default;
};

} // namespace kp
