#pragma once

#include "rules/act.hpp"

// Play can destroy an entity or a copy that has something set aside in it. These functions keep such things
// for the next save: with the actor if the actor is a room's player, and otherwise with the world.

namespace satchel::core {

/// Call this before the entity is erased.
void rescueSetAside(Act& act, EntityId destroyed);
void rescueDormantGems(Act& act, const Stack& destroyed);

}  // namespace satchel::core
