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
/// Whether an entity's containers, and what follows from them, are dumped with it.
enum class Containment : std::uint8_t { shown, omitted };
Value dumpEntity(const World& world, EntityId entity, Containment containment = Containment::shown);

Value dumpWorld(const World& world);
/// Puts the version, the time and the hash around entities that are sorted by id.
Value assembleDump(Millis time, Value entities);

}  // namespace satchel::core
