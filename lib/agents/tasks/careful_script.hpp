#pragma once

#include "base/keyed_dice.hpp"
#include "tasks/route_puzzle.hpp"

namespace satchel::core {

/// Plays the puzzle with a script that never takes a choice back, but weighs each choice against what the
/// other products are likely to need, and settles the clearest choice first. The dice set the script's
/// weights, so each call stands for another such script.
bool winsWithCare(const RoutePuzzle& puzzle, KeyedDice& dice);

}  // namespace satchel::core
