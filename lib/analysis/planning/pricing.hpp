#pragma once

#include "planning/budget.hpp"
#include "relaxation/relaxation.hpp"

namespace satchel::core {

/// Returns one flag for each action. False means that the player can never meet the action's needs. True
/// means only that no proof of this was found.
///
/// The proof is a Farkas certificate: a made-up price for each quantity, such that no action which may run
/// increases the total value, and the starting amounts are worth less than the action's needs. For example,
/// suppose that an ingot converts into 9 nuggets and back. Price a nugget at 1 and an ingot at 9. A player
/// who starts with 2 ingots (worth 18) can then never pay 20 nuggets. Such a proof works even if the scene
/// has too many states to search.
std::vector<bool> findAffordable(const Relaxation& relaxation, SearchBudget& budget);

/// Returns true if `findAffordable` rules out every action that reaches the goal, which proves that the goal
/// is impossible.
bool isGoalUnaffordable(const Relaxation& relaxation, SearchBudget& budget);

}  // namespace satchel::core
