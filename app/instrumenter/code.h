#pragma once

#include <fmt/core.h>

#include <functional>
#include <string>

namespace kp {

/// The text of a statement as it is written.
///
/// Statements that hold barriers are walked by all work-items together, in lockstep. What they do there happens under a
/// guard, `if (kp_on)`, which is opened for each line and closed again for whatever all must do.
class Code {
public:
    enum class Mode { Plain, Lockstep };

    /// Runs `write`, and returns what it wrote, with the declarations of its temporaries first.
    std::string capture(Mode mode, const std::function<void()>& write);
    bool isInLockstep() const { return m_state.guard != Guard::None; }

    /// For the work-items that are here.
    template <class... Args>
    void line(fmt::format_string<Args...> format, Args&&... args) {
        setGuard(Guard::Open);
        m_state.text += fmt::format(format, std::forward<Args>(args)...) + '\n';
    }
    /// For all work-items.
    template <class... Args>
    void together(fmt::format_string<Args...> format, Args&&... args) {
        setGuard(Guard::Closed);
        m_state.text += fmt::format(format, std::forward<Args>(args)...) + '\n';
    }
    /// Before the statement, so that no guard or branch hides it.
    void declare(const std::string& declaration) { m_state.declarations += declaration + ";\n"; }

    /// "kp_STEM12".
    std::string newName(std::string_view stem) { return fmt::format("kp_{}{}", stem, ++m_names); }

private:
    enum class Guard { None, Closed, Open };

    struct State {
        std::string declarations;
        std::string text;
        Guard guard = Guard::None;
    };

    void setGuard(Guard guard);

    State m_state;
    int m_names = 0;
};

} // namespace kp
