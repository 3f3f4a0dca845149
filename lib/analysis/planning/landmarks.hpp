#pragma once

#include "planning/budget.hpp"
#include "relaxation/relaxation.hpp"

namespace satchel::core {

/// Finds fact landmarks, and adds them to the needs of each action that reaches the goal. A fact landmark is
/// a true-or-false quantity that every plan makes true, such as "the cellar door is unlocked", so the added
/// needs rule out no plan. They improve the lower bound of the StateEquation. That model ignores places, and
/// would otherwise not count the steps that unlock a door on the player's route.
void addLandmarks(Relaxation& relaxation, SearchBudget& budget);

}  // namespace satchel::core
