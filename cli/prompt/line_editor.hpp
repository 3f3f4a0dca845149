#pragma once

#include <functional>
#include <optional>
#include <string>

#include "base/text.hpp"

namespace satchel::core::cli {

/// Receives the part of the line before the word that is being completed.
using LineCompleter = std::function<Words(std::string_view before)>;

/// Returns a sentence about the prompt's keys, without its full stop.
std::string_view keysOfThePrompt();

/// Reads a line from a terminal, with the editing and completion that the system offers. Returns nothing at
/// the end of input.
std::optional<std::string> promptForLine(const std::string& prompt, const LineCompleter& completer);

}  // namespace satchel::core::cli
