#pragma once

#include "planning/budget.hpp"
#include "relaxation/relaxation.hpp"

namespace satchel::core {

/// Returns a flag for each action: false if the player can provably never meet the action's needs. The proof
/// is a Farkas certificate: a made-up price for each quantity, such that no action that may run gains value,
/// and the starting stock is worth less than the action's needs. This settles cases that have too many states
/// to list, such as ingots and nuggets that convert into each other.
std::vector<bool> findAffordable(const Relaxation& relaxation, Budget& budget);

/// Whether `findAffordable` rules out every action that reaches the goal.
bool isGoalUnaffordable(const Relaxation& relaxation, Budget& budget);

}  // namespace satchel::core
