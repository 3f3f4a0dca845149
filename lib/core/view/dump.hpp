#pragma once

#include "model/world.hpp"

// The dump: state, not definitions, as data.

namespace satchel::core {

/// The keys of an entity's dump that are no component, and so cannot be the id of a scene's own.
inline constexpr auto derivedDumpKeys =
    std::to_array<std::string_view>({"cooldowns", "abilities", "attachments", "hidden", "weapons"});

Value dumpStack(const World& world, const Stack& stack);
Value dumpContainer(const World& world, ContainerId container);
Value dumpStats(const World& world, EntityId entity);
Value dumpCooldowns(const World& world, EntityId entity);
/// Null without a weapon rack.
Value dumpWeapons(const World& world, EntityId entity);
/// Its containers, its cooldowns and the makings of its stats are for its owner.
Value dumpEntity(const World& world, EntityId entity, Visibility viewer = Visibility::author);
/// Leaves out the containers, and what follows from them.
Value dumpEntityAlone(const World& world, EntityId entity, Visibility viewer);

Value dumpWorld(const World& world);

}  // namespace satchel::core
