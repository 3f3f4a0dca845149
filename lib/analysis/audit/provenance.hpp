#pragma once

#include "economy/odds.hpp"
#include "model/world.hpp"

#include <vector>

namespace satchel::core {

/// One way in which copies of an item come into play, whether or not a player can get at them.
struct Source {
    enum class Kind : std::uint8_t {
        given,
        /// The entity holds the item, or is a copy of it.
        lies,
        sold,
        crafted,
        salvaged,
        dropped,
        /// The loot table of the entity's contents can give the item.
        rolled,
        /// A hook of `entity`, or of the item `other`, adds or rolls the item.
        hooked,
        /// The item `other` starts with this item inside, drops it, turns into it, or leaves it when used.
        comesWith,
        /// The item is in a loot table that nothing rolls.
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

struct Provenance {
    /// The sources of each item, sorted by kind.
    std::vector<std::vector<Source>> sources;
    /// For each loot table, how many of its rollers are left out of `sources`.
    std::vector<std::size_t> unlistedRollers;
};

/// Lists at most `mostRollers` of the things that roll one loot table.
Provenance findProvenance(const World& world, const Words& given,
                          std::size_t mostRollers = std::numeric_limits<std::size_t>::max());

}  // namespace satchel::core
