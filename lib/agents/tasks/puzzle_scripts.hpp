#pragma once

#include "base/keyed_dice.hpp"
#include "tasks/route_puzzle.hpp"

namespace satchel::core {

/// Whether the puzzle can be won without search. Scripts of several kinds try it: some plan back from the
/// prizes by a rule of thumb, and others follow whichever useful route is at hand. None of them ever takes a
/// choice back.
bool yieldsToAScript(const RoutePuzzle& puzzle, KeyedDice& dice);

}  // namespace satchel::core
