#pragma once

#include "model/world.hpp"
#include "schema/settings.hpp"

namespace satchel::core {

/// A self-contained scene that has the same dump as this world, and behaves the same from now on. `gone` has
/// the ids of the original scene's entities that play has removed, for saves made from the snapshot.
Value writeSnapshot(const World& world, Settings settings, Words gone);

}  // namespace satchel::core
