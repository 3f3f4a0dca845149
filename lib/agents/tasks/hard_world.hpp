#pragma once

#include "base/keyed_dice.hpp"
#include "tasks/draft.hpp"

namespace satchel::core {

/// Drafts a world of the hard tier, whose goal takes about `length` steps. The draft's scene is null if the
/// scripts of puzzle_scripts.hpp won every puzzle that was tried.
Draft inventHardWorld(KeyedDice& dice, int length);

}  // namespace satchel::core
