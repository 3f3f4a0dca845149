#include "balance/balance_tables.hpp"

#include <algorithm>
#include <cmath>

namespace satchel::core {

namespace {

Value figure(std::optional<double> number) {
    return number ? Value(toTwelveDigits(*number)) : Value();
}

/// A cost that differs from the worth only past the twelfth digit leaves no margin.
double marginOf(double worth, double cost) {
    return std::abs(worth - cost) <= 1e-12 * cost ? 0 : worth - cost;
}

Value rowOf(std::string_view table, const Value::List& cells) {
    Value row = Value::map();
    for (std::size_t index = 0; const std::string& column : BalanceTables::columnsOf(table)) {
        row.add(column, cells[index++]);
    }
    return row;
}

}  // namespace

BalanceTables::BalanceTables(const World& world, SupplyNetwork& network, const Costs& costs) {
    const Catalog& catalog = world.catalog();
    std::vector<ItemRow> byIndex(catalog.items.size());
    forEachItem(world, [&](ItemId id, const ItemDef& /*item*/) {
        byIndex[id.index()] = {id, costs.coinsFor(id), network.worths.of(id), {}};
    });

    std::map<LootTableId, double> worthByTable;
    for (const EntityId entity : world.entitiesById()) {
        const LootTableId table = world[entity].traits().drops;
        if (!table) {
            continue;
        }
        const auto [worth, isNew] = worthByTable.try_emplace(table);
        for (const auto& [item, one] : isNew ? network.odds.of(table) : OddsByItem()) {
            ItemRow& row = byIndex[item.index()];
            worth->second += one.mean * row.worth;
            if (toTwelveDigits(one.chance) > row.chance) {
                row.droppedBy = entity;
                row.chance = toTwelveDigits(one.chance);
            }
        }
        loot.push_back({entity, worth->second});
    }

    std::vector<std::optional<double>> ingredientCosts(byIndex.size());
    std::ranges::transform(byIndex, ingredientCosts.begin(), [&](const ItemRow& row) {
        return row.item && row.droppedBy ? costs.coinsAsIngredient(row.item) : row.cost;
    });
    std::map<std::tuple<ItemId, std::string, std::vector<ItemId>>, ItemId> cheapestByChoice;
    const auto cheapestFor = [&](const Ingredient& input) {
        const auto [found, isNew] = cheapestByChoice.try_emplace({input.item, input.tag, input.any});
        for (const ItemId item : isNew ? catalog.itemsMatching(input) : std::span<const ItemId>()) {
            const std::optional<double>& cost = ingredientCosts[item.index()];
            found->second = cost && (!found->second || cost < ingredientCosts[found->second.index()])
                                ? item
                                : found->second;
        }
        return found->second;
    };
    for (const Recipe& recipe : catalog.recipes) {
        RecipeRow& row = recipes.emplace_back(
            RecipeRow{RecipeId(recipes.size()), static_cast<double>(-recipe.exchange.coins)});
        for (const auto& [item, amount] : network.yieldOf(recipe)) {
            row.worth += amount * byIndex[item].worth;
        }
        for (const Ingredient& input : recipe.exchange.takes) {
            const ItemId item = cheapestFor(input);
            const ItemId remainder =
                item && !recipe.exchange.mayLeave.empty() ? catalog.remainderOf(item) : ItemId();
            row.cost =
                item && row.cost
                    ? std::optional(*row.cost + input.count * ingredientCosts[item.index()].value_or(0))
                    : std::nullopt;
            row.worth += remainder ? input.count * byIndex[remainder.index()].worth : 0;
        }
    }

    std::ranges::copy_if(byIndex, std::back_inserter(items), [](const ItemRow& row) { return !!row.item; });
    std::ranges::sort(items, {},
                      [&](const ItemRow& row) -> const std::string& { return world[row.item].id; });
    std::ranges::sort(recipes, {},
                      [&](const RecipeRow& row) -> const std::string& { return catalog[row.recipe].id; });
}

Words BalanceTables::columnsOf(std::string_view table) {
    return table == "items"     ? Words{"id", "cost", "worth", "droppedBy", "killsFor50"}
           : table == "recipes" ? Words{"id", "cost", "worth", "margin", "seconds"}
                                : Words{"id", "worth"};
}

Value BalanceTables::toValue(const World& world) const {
    Value ofItems = Value::list();
    for (const ItemRow& row : items) {
        ofItems.push(rowOf("items", {world[row.item].id, figure(row.cost), row.worth,
                                     row.droppedBy ? world[row.droppedBy].id : Value(),
                                     row.droppedBy ? triesFor(row.chance, 0.5) : Value()}));
    }
    Value ofRecipes = Value::list();
    for (const RecipeRow& row : recipes) {
        const Recipe& recipe = world.catalog()[row.recipe];
        ofRecipes.push(
            rowOf("recipes", {recipe.id, figure(row.cost), figure(row.worth),
                              row.cost ? figure(marginOf(row.worth, *row.cost)) : Value(), recipe.seconds}));
    }
    Value ofLoot = Value::list();
    for (const LootRow& row : loot) {
        ofLoot.push(rowOf("loot", {world[row.entity].id, figure(row.worth)}));
    }
    return Value::map()
        .add("items", std::move(ofItems))
        .add("recipes", std::move(ofRecipes))
        .add("loot", std::move(ofLoot));
}

Value balanceOf(const World& world, const Words& given) {
    SupplyNetwork network(world, given);
    return BalanceTables(world, network, Costs(network)).toValue(world);
}

}  // namespace satchel::core
