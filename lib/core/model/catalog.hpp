#pragma once

#include <mutex>
#include <set>
#include <span>

#include "base/name_list.hpp"
#include "model/entity.hpp"
#include "model/ingredient_index.hpp"
#include "model/item_set.hpp"
#include "model/loot_table.hpp"
#include "model/recipe.hpp"

namespace satchel::core {

/// The definitions of a scene. A world and its clones share a catalog, so it never changes once loaded.
class Catalog {
public:
    std::vector<ItemDef> items;
    // These three are sorted by id. The tables of recipes come after the other tables.
    std::vector<Recipe> recipes;
    std::vector<ItemSet> sets;
    std::vector<LootTable> lootTables;
    std::map<std::string, Bonus, std::less<>> enchantments;
    std::map<std::string, Shared<ComponentDef>, std::less<>> components;

    const ItemDef& operator[](ItemId item) const { return items[item.index()]; }
    const Recipe& operator[](RecipeId recipe) const { return recipes[recipe.index()]; }

    const ItemSet& operator[](SetId set) const { return sets[set.index()]; }
    const LootTable& operator[](LootTableId table) const { return lootTables[table.index()]; }

    /// Requires an id that no item has yet, in any letter case.
    ItemId declareItem(const std::string& id);
    void forgetLastItem();
    /// Makes the item's aliases known to findItem. If two items have the same alias, the item whose id sorts
    /// first gets it.
    void declareAliases(ItemId item);
    /// Makes the recipes known to findRecipe.
    void sortRecipes();
    /// Builds the other look-up tables; call it when the definitions are complete.
    void index();

    /// Ignores letter case.
    ItemId findItemById(std::string_view id) const;
    /// Resolves a name in a file: first as an item's id, and then as an alias.
    ItemId findItem(std::string_view name) const;
    /// Resolves a case-folded name in a step. Returns the item with that id, else the items with that display
    /// name, else the item with that alias.
    std::span<const ItemId> itemsCalled(std::string_view folded) const;
    /// Whether itemsCalled treats this name as an alias.
    bool isAlias(std::string_view folded) const {
        return !itemByAlias_.empty() && itemByAlias_.contains(folded) && !itemById_.contains(folded) &&
               !itemsByName_.contains(folded) && !isStandIn(folded);
    }

    /// Whether any item weighs anything.
    bool hasWeights() const { return hasWeights_; }
    /// Whether any worn item can be inactive, block a slot or count for a set.
    bool hasGearRules() const { return hasGearRules_; }
    bool hasBlockingGear() const { return hasBlockingGear_; }
    bool hasPrices() const { return hasPrices_; }
    bool hasUsesOnOthers() const { return hasUsesOnOthers_; }
    bool isStandIn(std::string_view folded) const { return standIns_.contains(folded); }
    /// Finds a recipe by its id or an alias, in any letter case.
    RecipeId findRecipe(std::string_view id) const;
    /// Finds one of the scene's tables, in any letter case.
    LootTableId findLootTable(std::string_view id) const;
    /// Also finds the table of a recipe.
    LootTableId findRolledTable(std::string_view id) const;
    /// Returns null, and adds nothing, if a table has this id already in any letter case.
    LootTable* declareLootTable(const std::string& id);
    /// The recipes in which every input matches an item in `atHand`, in ascending order. No other recipe
    /// could be crafted from those items.
    std::vector<RecipeId> recipesOpenedBy(std::span<const ItemId> atHand) const;
    const std::vector<RecipeId>& recipesMaking(ItemId item) const { return recipesMaking_[item.index()]; }
    /// A null id if the item has no remainder, or the scene retires its remainder.
    ItemId remainderOf(ItemId item) const {
        const ItemId left = (*this)[item].remainder;
        return left && !(*this)[left].retired ? left : ItemId();
    }
    std::span<const ItemId> itemsMatching(const Ingredient& ingredient) const;

    std::string suggestItem(std::string_view misspelt) const;
    /// The first item with this display name. Meant for messages, since it works while the catalog is being
    /// read.
    ItemId suggestItemNamed(std::string_view displayName) const;
    std::string suggestRecipe(std::string_view misspelt) const;
    std::string suggestLootTable(std::string_view misspelt) const;

private:
    /// The names to suggest for a misspelling. They are collected at the first misspelt name, which may be
    /// while the catalog is still being read. A copy of this struct starts empty.
    struct Spellings {
        Spellings() = default;
        Spellings(const Spellings& /*other*/) {}
        Spellings& operator=(const Spellings&) = delete;

        std::mutex mutex;
        NameList itemIds;
        NameList itemNames;
        /// By folded name.
        TextMap<ItemId> itemsByName;
        NameList recipeIds;
        /// How many item ids, item names and recipes have been collected so far.
        std::size_t ids = 0;
        std::size_t names = 0;
        std::size_t recipes = 0;
    };

    /// The caller must hold `spellings_.mutex`.
    void spellNames() const;
    void indexNames();
    void indexRecipes();
    void describeExchange(Recipe& recipe);
    void indexSets();
    std::size_t countEntitiesInACopy(ItemId item, int depth);

    bool hasWeights_ = true;
    bool hasGearRules_ = false;
    bool hasBlockingGear_ = false;
    bool hasPrices_ = false;
    bool hasRemainders_ = false;
    bool hasUsesOnOthers_ = false;
    // The names in these tables are case-folded.
    TextMap<ItemId> itemById_;
    TextMap<ItemId> itemByAlias_;
    TextMap<RecipeId> recipeById_;
    TextMap<LootTableId> tableById_;
    std::set<std::string, std::less<>> standIns_;
    TextMap<std::vector<ItemId>> itemsByName_;
    TextMap<std::vector<ItemId>> itemsByTag_;
    IngredientIndex<RecipeId> recipesByFirstInput_;
    std::vector<std::vector<RecipeId>> recipesMaking_;
    mutable Spellings spellings_;
};

}  // namespace satchel::core
