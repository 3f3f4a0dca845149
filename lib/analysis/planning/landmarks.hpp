#pragma once

#include "planning/budget.hpp"
#include "relaxation/relaxation.hpp"

namespace satchel::core {

/// Adds fact landmarks to the goal: facts that every plan makes true on the way, such as that a door is
/// unlocked. The set of plans does not change, but the BalanceModel, which ignores places, then counts the
/// cost of the obstacles between places.
void addLandmarks(Relaxation& relaxation, Budget& budget);

}  // namespace satchel::core
