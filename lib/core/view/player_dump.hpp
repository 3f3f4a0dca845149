#pragma once

#include "model/world.hpp"

namespace satchel::core {

/// An entity's dump as a player may know it: an unidentified copy goes by its stand-in name and has no data.
/// The viewer is it or carries it, and gets only the containers that are in sight. Without a viewer, it is
/// what everyone may see.
Value dumpForPlayer(const World& world, EntityId entity, EntityId viewer);

}  // namespace satchel::core
