#pragma once

#include "model/world.hpp"

namespace satchel::core {

/// An entity's dump as a player may know it: an unidentified copy has its stand-in name and no data. `viewer`
/// must be the entity or carry it, and gets only the containers that are in sight. Without a viewer, the dump
/// has only what everyone may see.
Value dumpForPlayer(const World& world, EntityId entity, EntityId viewer);

}  // namespace satchel::core
