#pragma once

#include <string_view>

namespace kp {

/// Begins a line on a dying helper's standard error that is meant for the user.
inline constexpr std::string_view lastWordsMark = "kernelpad: ";

/// The exit status of a helper that ends on purpose. Its last words are then the whole story.
enum class GivingUp { CannotServe = 70, SourceTooCostly = 71 };

/// From any thread.
[[noreturn]] void giveUp(GivingUp reason, std::string_view lastWords);

} // namespace kp
