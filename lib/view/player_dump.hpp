#pragma once

#include "model/world.hpp"

namespace satchel::core {

/// An entity's dump as a player may know it: an unidentified copy goes by its stand-in name and has no data.
/// It has only the containers that the viewer can see into, and so none without a viewer.
Value dumpForPlayer(const World& world, EntityId entity, EntityId viewer);

}  // namespace satchel::core
