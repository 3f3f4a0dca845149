#pragma once

#include <string_view>

#include "rules/act.hpp"

namespace satchel::core {

// Lids, exits, health and coins.

[[nodiscard]] bool setOpen(Act& act, EntityId entity, bool isOpen);
/// `name` is folded: an exit's, or that of the place to which it leads.
const Exit* findExit(const World& world, EntityId place, std::string_view name);
[[nodiscard]] bool goThrough(Act& act, std::string_view name);
[[nodiscard]] bool hitEntity(Act& act, EntityId entity);
[[nodiscard]] bool damageEntity(Act& act, EntityId entity, double amount);
[[nodiscard]] bool healEntity(Act& act, EntityId entity, double amount);
[[nodiscard]] bool payEntity(Act& act, EntityId entity, std::int64_t amount);

}  // namespace satchel::core
