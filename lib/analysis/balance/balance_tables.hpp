#pragma once

#include "balance/costs.hpp"

namespace satchel::core {

/// The tables of `satchel balance`, each sorted by id.
struct BalanceTables {
    static constexpr auto names = std::to_array<std::string_view>({"items", "recipes", "loot"});

    struct ItemRow {
        ItemId item;
        std::optional<double> cost;
        double worth = 0;
        /// The entity that is likeliest to drop the item, and that chance.
        EntityId droppedBy;
        double chance = 0;
    };
    struct RecipeRow {
        RecipeId recipe;
        std::optional<double> cost;
        double worth = 0;
    };
    struct LootRow {
        EntityId entity;
        double worth = 0;
    };

    std::vector<ItemRow> items;
    std::vector<RecipeRow> recipes;
    std::vector<LootRow> loot;

    /// Throws the error `limit`.
    BalanceTables(const World& world, SupplyNetwork& network, const Costs& costs);

    /// The keys of a table's rows.
    static Words columnsOf(std::string_view table);
    /// A map from each table's name to its rows. A figure that does not exist is null.
    Value toValue(const World& world) const;
};

/// Returns the world's balance tables as data. `given` is the scene's `audit.given`.
Value balanceOf(const World& world, const Words& given);

}  // namespace satchel::core
