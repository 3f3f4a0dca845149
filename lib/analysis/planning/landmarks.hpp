#pragma once

#include "planning/budget.hpp"
#include "relaxation/relaxation.hpp"

namespace satchel::core {

/// Adds fact landmarks to the goal's needs. A fact landmark is a fact that every plan makes true, such as
/// that a door is unlocked. The set of plans does not change. The BalanceModel ignores places, so it needs
/// the landmarks to count the cost of passing obstacles such as that door.
void addLandmarks(Relaxation& relaxation, Budget& budget);

}  // namespace satchel::core
