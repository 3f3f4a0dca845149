#pragma once

#include "commands/commands.hpp"

namespace satchel::core::cli {

/// For `serve` and `mcp`: a player's steps are read loosely, and an author's by the scene's phrases. It warns
/// of a script, which is skipped.
Environment openServed(const ServeOptions& options, Episodes episodes);

/// The last step's outcome as `run --explain` prints it, with how it was read and what it did for the task.
std::string outcomeText(const Environment& environment);

}  // namespace satchel::core::cli
