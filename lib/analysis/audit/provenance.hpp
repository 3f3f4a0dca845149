#pragma once

#include "economy/odds.hpp"
#include "model/world.hpp"

#include <vector>

namespace satchel::core {

/// One way in which copies of an item come into play, whether or not a player can get at them.
struct Source {
    enum class Kind : std::uint8_t {
        given,
        /// The entity has it, or is it.
        lies,
        sold,
        crafted,
        salvaged,
        dropped,
        /// It is among what the entity's contents roll.
        rolled,
        /// A hook of the entity, or of the other item, adds or rolls it.
        hooked,
        /// The other item starts with it, drops it, or turns into it.
        comesWith,
        /// It is in a loot table that nothing rolls.
        listed
    };

    Kind kind = Kind::lies;
    EntityId entity = {};
    ItemId other = {};
    RecipeId recipe = {};
    LootTableId table = {};
    /// The chance of a copy, and how many come on average.
    Odds odds = {1, 1};
};

/// By item, in the order of their kinds.
std::vector<std::vector<Source>> sourcesOfItems(const World& world, const Words& given);

}  // namespace satchel::core
