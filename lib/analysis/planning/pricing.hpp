#pragma once

#include "planning/budget.hpp"
#include "relaxation/relaxation.hpp"

namespace satchel::core {

/// Returns, for each action, whether the player may be able to meet the action's needs. A result of false is
/// proved by a Farkas certificate, which gives each quantity a made-up price. At those prices, no action that
/// may run increases the total value, and the starting stock is worth less than the action's needs. This
/// proof settles cases that have too many states to list, such as ingots and nuggets that convert into each
/// other.
std::vector<bool> findAffordable(const Relaxation& relaxation, Budget& budget);

/// Whether `findAffordable` rules out every action that reaches the goal.
bool isGoalUnaffordable(const Relaxation& relaxation, Budget& budget);

}  // namespace satchel::core
