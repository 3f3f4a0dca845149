#pragma once

#include "base/keyed_dice.hpp"
#include "tasks/draft.hpp"

namespace satchel::core {

/// A whole world, whose goal takes about so many steps.
Draft inventWorld(KeyedDice& dice, int length);

}  // namespace satchel::core
