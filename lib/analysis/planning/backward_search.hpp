#pragma once

#include "planning/budget.hpp"
#include "planning/relaxed_plan.hpp"
#include "planning/state_equation.hpp"

namespace satchel::core {

/// Runs a regression search, which works backward from the goal. The search first decides which actions to
/// run and how often, as cheaply as possible, so that the needs of the goal and of every chosen action are
/// covered. This phase ignores places and the order of the actions, which keeps the search small even for
/// long crafting plans. `schedule` then puts the chosen actions in order. If `schedule` finds no valid order,
/// the result has a lower bound but no plan.
RelaxedSearchResult searchBackward(const Relaxation& relaxation, const StateEquation& equation,
                                   SearchBudget& budget);

}  // namespace satchel::core
