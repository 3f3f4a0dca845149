#pragma once

#include "evaluation/episode.hpp"

namespace satchel::core {

/// Returns the built-in agent with this name, or an empty function for an unknown name. `random` picks among
/// `actions`, seeded by the task's id. `greedy` is a GreedyAgent. `oracle` follows the task's plan, or else
/// the solver's. An agent plays one task at a time.
Agent builtInAgent(std::string_view name);

}  // namespace satchel::core
