#pragma once

#include "setup/setup.h"

// The changes that the window makes to a setup. Each refuses bad text, and pins what it sets, so that it is no longer
// guessed.

namespace kp {

/// Splits at the commas that are outside brackets, and checks each expression's syntax.
Strings parseTerms(std::string_view text);
/// Empty text gives an empty term.
std::string parseTerm(std::string_view text);
Extent parseExtent(std::string_view text);
std::string parseName(std::string_view text);

Buffer& bufferNamed(Setup& setup, const std::string& name);

/// Sets the constant of the parameter's name if the parameter takes that, and the step's own argument otherwise.
void setScalarArgument(Setup& setup, StepId step, const Signature& kernel, std::size_t parameter, const Strings& terms);
void setArgument(Launch& launch, const Signature& kernel, Argument argument);

/// Gives the buffer new starting contents. Contents that have a size of their own bring it along.
void setInit(Buffer& buffer, Data data);
/// Starts the buffer from a file of this shape, if known. Constants that its shape named follow, and with them the
/// launch.
void setInitFromFile(Setup& setup, const std::string& buffer, const std::string& path, const Sizes& shape);
/// `text` comes from normalisedEntry().
void setCell(Buffer& buffer, const Layout& layout, const CellKey& cell, const std::string& text);
void removeBuffer(Setup& setup, const std::string& name);

enum class Move { Up, Down, IntoLoop, OutOfLoop };

/// These two return the id of the new step.
StepId insertStepAfter(Setup& setup, StepId id, Step step);
StepId wrapInLoop(Setup& setup, StepId id);
/// False if it cannot move that way.
bool moveStep(Setup& setup, StepId id, Move move);
void removeStep(Setup& setup, StepId id);

/// For the fixes that change the setup.
void applyFix(Setup& setup, const Fix& fix);

} // namespace kp
