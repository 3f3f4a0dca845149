#pragma once

#include "base/keyed_dice.hpp"
#include "tasks/route_puzzle.hpp"

namespace satchel::core {

/// Invents a puzzle that has a solution of about `length` steps.
RoutePuzzle inventPuzzle(KeyedDice& dice, int length);

}  // namespace satchel::core
