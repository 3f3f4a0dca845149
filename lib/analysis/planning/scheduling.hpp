#pragma once

#include "planning/budget.hpp"
#include "planning/relaxed_plan.hpp"
#include "planning/state_equation.hpp"

namespace satchel::core {

/// Puts the actions that the backward search chose into an order in which each action's needs are met when it
/// runs. Places are ignored. Returns nothing if no order is found; the method is greedy, so an order may
/// still exist.
///
/// Each of the `postings` names an entry of `equation`, such as one run of an action, and the number of
/// times to apply the entry. Pass the postings in the order in which the backward search chose them, which
/// begins at the goal.
std::optional<std::vector<PlannedAction>> schedule(const Relaxation& relaxation,
                                                   const StateEquation& equation,
                                                   std::span<const StateEquation::Posting> postings,
                                                   SearchBudget& budget);

}  // namespace satchel::core
