#pragma once

#include "rules/stowing.hpp"

// Between the actor's containers and the world around. Without a count, each means the whole stack.

namespace satchel::core {

[[nodiscard]] bool dropStack(Act& act, SlotRef from, std::optional<int> count = {});
/// Loot, or an entity that can be carried.
[[nodiscard]] bool takeEntity(Act& act, EntityId entity, std::optional<int> count = {},
                              Extent extent = Extent::usual);
[[nodiscard]] bool takeStack(Act& act, SlotRef from, std::optional<int> count = {},
                             Extent extent = Extent::usual);
[[nodiscard]] bool putStack(Act& act, SlotRef from, EntityId holder, const Containers& into,
                            std::optional<int> count = {}, Extent extent = Extent::usual);

/// One copy of loot, or an entity that can be carried and is not.
[[nodiscard]] bool destroyLyingCopy(Act& act, EntityId lying);
[[nodiscard]] bool walkTo(Act& act, const Point& end);

/// Call before an entity first leaves where it started.
void rememberSpawn(World& world, EntityId entity);

}  // namespace satchel::core
