#pragma once

#include "planning/budget.hpp"
#include "relaxation/relaxation.hpp"

namespace satchel::core {

/// Returns, for each action, whether it may ever run. An action is ruled out by a Farkas certificate: prices
/// at which no action that may run makes a profit, and at which the starting stock is worth less than the
/// action's needs. This settles cases that have too many states to list, such as ingots and nuggets that
/// convert into each other.
std::vector<bool> findAffordable(const Relaxation& relaxation, Budget& budget);

/// Whether `findAffordable` rules out every action that reaches the goal.
bool isGoalUnaffordable(const Relaxation& relaxation, Budget& budget);

}  // namespace satchel::core
