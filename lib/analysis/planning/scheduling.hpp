#pragma once

#include "planning/balance_model.hpp"
#include "planning/budget.hpp"
#include "planning/relaxed_plan.hpp"

namespace satchel::core {

/// Orders the postings' actions so that the needs of each are met, ignoring places. Returns nothing if it
/// finds no such order. The postings must be in the order in which the backward search made them.
std::optional<std::vector<PlannedAction>> schedule(const Relaxation& relaxation,
                                                   const BalanceModel& balanceModel,
                                                   std::span<const BalanceModel::Posting> postings,
                                                   Budget& budget);

}  // namespace satchel::core
