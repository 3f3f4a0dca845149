#pragma once

#include "model/world.hpp"

namespace satchel::core {

/// Returns a flag for each item, indexed by `ItemId::index()`. The flag is true only if the player can never
/// own the item, because a single copy is too heavy or too large to be carried, worn or socketed. In doubt,
/// the flag is false. Requires a player whose own containers have no `overrides`, and who has no worn
/// section.
std::vector<bool> findWhatNeverFits(const World& world, EntityId actor);

/// Gives the player's bags extra slots, and removes their filters and weight limits, so that the player
/// seldom lacks room. The caller must roll the change back.
void makeBagsRoomy(World& world, EntityId actor);

}  // namespace satchel::core
