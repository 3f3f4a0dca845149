#pragma once

#include "base/keyed_dice.hpp"
#include "tasks/draft.hpp"

namespace satchel::core {

/// Drafts a whole world, whose goal takes about `length` steps.
Draft inventWorld(KeyedDice& dice, int length);

}  // namespace satchel::core
