#pragma once

#include "planning/budget.hpp"
#include "relaxation/relaxation.hpp"

namespace satchel::core {

/// Tries to prove, of each action, that it can never run, however long one converts: it looks for prices at
/// which no other action makes a profit, and all that there is at the start is worth less than the action's
/// needs. That settles the cases, such as ingots and nuggets that turn into each other, with too many states
/// to list. Gives, for each action, whether it may run.
std::vector<bool> findAffordable(const Relaxation& relaxation, Budget& budget);

/// Whether that leaves no action that reaches the goal.
bool isGoalBeyondMeans(const Relaxation& relaxation, Budget& budget);

}  // namespace satchel::core
