#pragma once

#include "rules/act.hpp"

namespace satchel::core {

/// Sets health, clamped between 0 and the maximum, and returns the change. A death emits its event and
/// triggers its hook.
double setHealth(Act& act, EntityId entity, double health);

void fillHealthIfUnset(World& world, EntityId entity);
/// Requires an entity that has health, whether living or dead. Emits `healed`.
void heal(Act& act, EntityId entity, double amount);
[[nodiscard]] bool isLiving(Act& act, EntityId entity);
[[nodiscard]] bool damageEntity(Act& act, EntityId entity, double amount);

}  // namespace satchel::core
