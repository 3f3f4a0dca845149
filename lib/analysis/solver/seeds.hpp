#pragma once

#include "solver/scene_facts.hpp"
#include "solver/solver.hpp"

// These functions decide whether a proof that a goal is impossible holds for every random seed, or only for
// the loot that the session's own seed rolls.

namespace satchel::core {

/// Returns true if extra loot certainly cannot make the goal harder to reach. Extra loot is harmless if the
/// player is free to leave it alone, and no rule depends on the loot that the player leaves.
bool isMoreLootHarmless(const World& world, const SceneAnalysis& facts);

/// Returns true if `solution` proves the goal impossible for every seed. `generous` must be a session from
/// `generousCopyOf`, in which each loot roll gives every item that the roll could give. `solution` must be
/// the result of solving that session.
bool holdsForEverySeed(Session& generous, EntityId actor, SearchGoal goal, const Solution& solution,
                       const std::function<void()>& checkTime);

/// Calls `solve`. If the goal is impossible with the session's seed but might be reachable with another seed,
/// also sets `Solution::seed` to the session's seed.
Solution solveForThisSeed(Session& session, EntityId actor, const Condition& goal,
                          const SolverOptions& limits);

}  // namespace satchel::core
