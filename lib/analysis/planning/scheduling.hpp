#pragma once

#include "planning/budget.hpp"
#include "planning/relaxed_plan.hpp"
#include "planning/tally.hpp"

namespace satchel::core {

/// An order in which each of the postings' actions finds what it needs, places apart; nothing if it finds
/// none. The postings come as a search back from the goal made them.
std::optional<std::vector<PlannedAction>> schedule(const Relaxation& relaxation, const Tally& tally,
                                                   std::span<const Tally::Posting> postings, Budget& budget);

}  // namespace satchel::core
