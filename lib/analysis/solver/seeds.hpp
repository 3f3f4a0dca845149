#pragma once

#include "solver/scene_facts.hpp"
#include "solver/solver.hpp"

// These functions decide whether a proof that a goal is impossible holds for every random seed, or only for
// the loot that the session's own seed rolls.

namespace satchel::core {

/// Whether extra loot is sure not to make the goal harder to reach. Extra loot is harmless if the player is
/// free not to take it, and no rule depends on the loot that is not taken.
bool isMoreLootHarmless(const World& world, const SceneFacts& facts);

/// Whether `solution` proves the goal impossible for every seed. `solution` must be the result of solving
/// `generous`, a session from `generousCopyOf`, in which each loot roll gives all that it could.
bool holdsForEverySeed(Session& generous, EntityId actor, Goal goal, const Solution& solution,
                       const std::function<void()>& checkTime);

/// Like `solve`, but if the goal is impossible and might be reachable with another seed, sets
/// `Solution::seed` to the session's seed.
Solution solveForThisSeed(Session& session, EntityId actor, const Condition& goal,
                          const SearchLimits& limits);

}  // namespace satchel::core
