#include <algorithm>

#include "model/catalog.hpp"

// How the catalog describes each recipe as an exchange.

namespace satchel::core {

namespace {

void listItemsOfTable(const Catalog& catalog, LootTableId table, std::set<LootTableId>& seen,
                      std::vector<ItemId>& items) {
    for (const LootEntry& entry :
         seen.insert(table).second ? std::span(catalog[table].entries) : std::span<const LootEntry>()) {
        if (entry.table) {
            listItemsOfTable(catalog, entry.table, seen, items);
        } else if (entry.item) {
            items.push_back(entry.item);
        }
    }
}

/// A remainder is sure if every item that an input can take leaves the same one. Otherwise all of the
/// recipe's remainders count as only possible.
void addRemainders(const Catalog& catalog, Exchange& exchange) {
    std::vector<StackRecord> remainders;
    bool areSure = true;
    for (const Ingredient& input : exchange.takes) {
        std::set<ItemId> left;
        for (const ItemId item : catalog.itemsMatching(input)) {
            left.insert(catalog.remainderOf(item));
        }
        areSure = areSure && left.size() <= 1;
        left.erase(ItemId());
        std::vector<ItemId> byId(left.begin(), left.end());
        std::ranges::sort(byId, {}, [&](ItemId item) -> const std::string& { return catalog[item].id; });
        for (const ItemId item : byId) {
            remainders.push_back({item, input.count, {}, {}, {}});
        }
    }
    std::ranges::move(remainders, std::back_inserter(areSure ? exchange.gives : exchange.mayLeave));
}

}  // namespace

void Catalog::describeExchange(Recipe& recipe) {
    Exchange& exchange = recipe.exchange;
    for (const Ingredient& input : recipe.inputs) {
        (input.keep ? exchange.keeps : exchange.takes).push_back(input);
        for (const ItemId tool : input.wear > 0 ? itemsMatching(input) : std::span<const ItemId>()) {
            double& least = items[tool.index()].leastWear;
            least = least > 0 ? std::min(least, input.wear) : input.wear;
        }
    }
    std::vector<ItemId> products;
    std::set<LootTableId> tables;
    for (const RecipeOutput& output : recipe.outputs) {
        output.table ? listItemsOfTable(*this, output.table, tables, products)
                     : products.push_back(output.item);
        if (!output.isRolled()) {
            exchange.gives.push_back({output.item, output.count.most, output.data, {}, output.position});
        }
    }
    if (recipe.rolledOutputs) {
        exchange.rolls.push_back({recipe.rolledOutputs});
    }
    if (hasRemainders_) {
        addRemainders(*this, exchange);
    }
    recipe.isSimple = exchange.keeps.empty() && exchange.rolls.empty() && exchange.mayLeave.empty() &&
                      exchange.gives.size() == recipe.outputs.size();
    for (const std::vector<StackRecord>* stacks : {&exchange.gives, &exchange.mayLeave}) {
        std::ranges::transform(*stacks, std::back_inserter(products), &StackRecord::item);
    }
    std::set<ItemId> listed;
    recipe.products.clear();
    std::ranges::copy_if(products, std::back_inserter(recipe.products),
                         [&](ItemId item) { return listed.insert(item).second; });
}

}  // namespace satchel::core
