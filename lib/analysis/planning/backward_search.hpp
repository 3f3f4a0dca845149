#pragma once

#include "planning/balance_model.hpp"
#include "planning/budget.hpp"
#include "planning/relaxed_plan.hpp"

namespace satchel::core {

/// Regression search: works back from the goal to the cheapest set of actions that produces all that the goal
/// and those actions need, and then puts the actions in order. The search ignores places and does not branch
/// on order, so it can find long crafting plans. The result may have a lower bound but no plan.
RelaxedSearchResult searchBackward(const Relaxation& relaxation, const BalanceModel& balanceModel,
                                   Budget& budget);

}  // namespace satchel::core
