#pragma once

#include "commands/commands.hpp"

namespace satchel::core::cli {

/// Opens the scene for `serve` and `mcp`. A player's steps are read loosely, and an author's only by the
/// scene's phrases. The scene's script is skipped, with a warning.
Environment openServed(const ServeOptions& options, Episodes episodes);

/// The last step's outcome as `run --explain` prints it, plus how the step was read and its effect on the
/// task.
std::string outcomeText(const Environment& environment);

}  // namespace satchel::core::cli
