#pragma once

#include "rules/act.hpp"

namespace satchel::core {

/// Within 0 and the maximum; a death gets its event and hook. Gives the difference made.
double setHealth(Act& act, EntityId entity, double health);

void fillHealthIfUnset(World& world, EntityId entity);
/// Requires a living or dead entity. Emits `healed`.
void heal(Act& act, EntityId entity, double amount);
[[nodiscard]] bool isLiving(Act& act, EntityId entity);
[[nodiscard]] bool damageEntity(Act& act, EntityId entity, double amount);

}  // namespace satchel::core
