#pragma once

#include "model/world.hpp"

namespace satchel::core {

/// Returns a flag for each item, indexed by `ItemId::index()`. The flag is true if the player can never own
/// the item: a single copy is too heavy or too large for each of the player's bags, even when the bag is
/// empty, and it cannot be worn, socketed or carried in a portable container either.
std::vector<bool> findWhatNeverFits(const World& world, EntityId actor);

/// Gives the player's bags extra slots, and removes their filters and weight limits, so that the player
/// seldom lacks room. The caller must roll the change back.
void makeBagsRoomy(World& world, EntityId actor);

}  // namespace satchel::core
