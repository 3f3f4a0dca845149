#pragma once

#include "rules/stowing.hpp"

namespace satchel::core {

/// Stows what lies on the ground, and does all that follows from the copies that fitted.
Stowed pickUp(Act& act, EntityId entity, const Stack& stack);
/// One copy of loot, or an entity that can be carried and is not.
[[nodiscard]] bool destroyLyingCopy(Act& act, EntityId lying);

/// Call before an entity first leaves where it started.
void rememberSpawn(World& world, EntityId entity);

}  // namespace satchel::core
