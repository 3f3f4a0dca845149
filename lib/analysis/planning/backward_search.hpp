#pragma once

#include "planning/budget.hpp"
#include "planning/relaxed_plan.hpp"
#include "planning/tally.hpp"

namespace satchel::core {

/// Works back from the goal to the cheapest set of actions that pays for it, and then puts them in order. It
/// ignores places, and tries no orders, so it reaches long crafting plans. Its answer may have a bound and no
/// plan.
RelaxedAnswer searchBackward(const Relaxation& relaxation, const Tally& tally, Budget& budget);

}  // namespace satchel::core
