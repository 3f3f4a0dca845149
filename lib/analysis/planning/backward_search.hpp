#pragma once

#include "planning/balance_model.hpp"
#include "planning/budget.hpp"
#include "planning/relaxed_plan.hpp"

namespace satchel::core {

/// Runs a regression search, which works back from the goal. The search finds the cheapest set of actions
/// that meets the needs of the goal and of every action in the set. It then puts the actions in order. The
/// search ignores places and does not branch on order, so it can find long crafting plans. If no valid order
/// is found, the result has a lower bound but no plan.
RelaxedSearchResult searchBackward(const Relaxation& relaxation, const BalanceModel& balanceModel,
                                   Budget& budget);

}  // namespace satchel::core
