#pragma once

#include "planning/balance_model.hpp"
#include "planning/budget.hpp"
#include "planning/relaxed_plan.hpp"

namespace satchel::core {

/// Regression search: works back from the goal to the cheapest set of actions that pays for it, and then
/// schedules those actions. The search ignores places and does not branch on order, so it can find long
/// crafting plans. The answer may have a lower bound but no plan.
RelaxedAnswer searchBackward(const Relaxation& relaxation, const BalanceModel& balanceModel, Budget& budget);

}  // namespace satchel::core
