#pragma once

#include "model/world.hpp"

// The dump is the world's state as data. It does not include the definitions.

namespace satchel::core {

/// The keys of an entity's dump that are not components. A scene cannot use them as ids of its own
/// components.
inline constexpr auto derivedDumpKeys =
    std::to_array<std::string_view>({"cooldowns", "abilities", "attachments", "hidden", "weapons"});

Value dumpStack(const World& world, const Stack& stack);
Value dumpContainer(const World& world, ContainerId container);
Value dumpStats(const World& world, EntityId entity);
Value dumpCooldowns(const World& world, EntityId entity);
/// Returns null if the entity has no weapon rack.
Value dumpWeapons(const World& world, EntityId entity);
/// The entity's containers, its cooldowns and the breakdown of its stats need at least Visibility::owner.
Value dumpEntity(const World& world, EntityId entity, Visibility viewer = Visibility::author);
/// Leaves out the containers, and everything that is derived from them.
Value dumpEntityAlone(const World& world, EntityId entity, Visibility viewer);

Value dumpWorld(const World& world);

}  // namespace satchel::core
