#pragma once

#include "model/world.hpp"
#include "schema/settings.hpp"

namespace satchel::core {

/// A self-contained scene that gives the same dump and the same future as this world.
/// `gone` is the ids of the first scene's entities that are no more, for saves made from the snapshot.
Value writeSnapshot(const World& world, Settings settings, Words gone);

}  // namespace satchel::core
