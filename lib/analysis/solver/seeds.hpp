#pragma once

#include "solver/scene_facts.hpp"
#include "solver/solver.hpp"

// Whether a proof that a goal is impossible depends on how the loot was rolled.

namespace satchel::core {

/// Whether more loot never harms: the player can decline it, and no rule counts the loot that is left.
bool isMoreLootHarmless(const World& world, const SceneFacts& facts);

/// Whether a solution for the generous copy of a session proves the goal impossible for every seed.
bool holdsForEverySeed(Session& generous, EntityId actor, Goal goal, const Solution& solution,
                       const std::function<void()>& checkTime);

/// Like `solve`, but sets the solution's `seed` if the goal is impossible and other rolls might reach it.
Solution solveForThisSeed(Session& session, EntityId actor, const Condition& goal,
                          const SearchLimits& limits);

}  // namespace satchel::core
