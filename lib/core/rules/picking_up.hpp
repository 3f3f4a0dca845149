#pragma once

#include "rules/stowing.hpp"

namespace satchel::core {

/// Stows a stack that lies on the ground, and applies all the consequences for the copies that fitted.
Stowed pickUp(Act& act, EntityId entity, const Stack& stack);
/// Destroys one copy from a loot pile, or a portable entity that nobody is carrying.
[[nodiscard]] bool destroyLyingCopy(Act& act, EntityId lying);

/// Call this before an entity first leaves its starting location.
void rememberSpawn(World& world, EntityId entity);

}  // namespace satchel::core
