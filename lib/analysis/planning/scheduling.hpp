#pragma once

#include "planning/balance_model.hpp"
#include "planning/budget.hpp"
#include "planning/relaxed_plan.hpp"

namespace satchel::core {

/// Turns the backward search's choice of actions into a plan. Each of the `postings` is an entry of
/// `balanceModel`, such as one run of an action, with the number of times to apply it. They must be in the
/// order in which the backward search chose them, from the goal backward. Returns the actions in an order
/// that meets the needs of each, ignoring places, or nothing if no such order is found.
std::optional<std::vector<PlannedAction>> schedule(const Relaxation& relaxation,
                                                   const BalanceModel& balanceModel,
                                                   std::span<const BalanceModel::Posting> postings,
                                                   Budget& budget);

}  // namespace satchel::core
