#pragma once

#include "evaluation/episode.hpp"

namespace satchel::core {

/// `random` picks among `actions`, by the task's id. `oracle` follows the task's plan, or else the solver's.
/// Empty for another name. Each plays one task at a time.
Agent builtInAgent(std::string_view name);

}  // namespace satchel::core
