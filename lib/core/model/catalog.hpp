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

/// The definitions of a scene. Worlds and their clones share one, so it never changes once loaded.
class Catalog {
public:
    std::vector<ItemDef> items;
    // These three are sorted by id.
    std::vector<Recipe> recipes;
    std::vector<ItemSet> sets;
    std::vector<LootTable> lootTables;
    std::map<std::string, Bonus, std::less<>> enchantments;
    std::map<std::string, Shared<ComponentDef>, std::less<>> components;

    const ItemDef& operator[](ItemId item) const { return items[item.index()]; }
    const Recipe& operator[](RecipeId recipe) const { return recipes[recipe.index()]; }

    const ItemSet& operator[](SetId set) const { return sets[set.index()]; }
    const LootTable& operator[](LootTableId table) const { return lootTables[table.index()]; }

    /// Requires an id that is not there yet, in any letter case.
    ItemId declareItem(const std::string& id);
    void forgetLastItem();
    /// Makes its aliases known to findItem. Of two items with one alias, the first by id has it.
    void declareAliases(ItemId item);
    /// Makes the recipes known to findRecipe.
    void sortRecipes();
    /// Builds the other look-up tables; call it when the definitions are complete.
    void index();

    /// In any letter case.
    ItemId findItemById(std::string_view id) const;
    /// By its id or, failing that, an alias: what a file means by a name.
    ItemId findItem(std::string_view name) const;
    /// What a step means by a folded name: the item with that id, else those with that display name, else the
    /// one with that alias.
    std::span<const ItemId> itemsCalled(std::string_view folded) const;
    /// Whether itemsCalled takes it for an alias.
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
    /// By its id or an alias, in any letter case.
    RecipeId findRecipe(std::string_view id) const;
    LootTableId findLootTable(std::string_view id) const;
    /// The recipes each of whose inputs one of these could be, ascending: a crafter needs to look at no
    /// others.
    std::vector<RecipeId> recipesOpenedBy(std::span<const ItemId> atHand) const;
    const std::vector<RecipeId>& recipesMaking(ItemId item) const { return recipesMaking_[item.index()]; }
    std::span<const ItemId> itemsMatching(const Ingredient& ingredient) const;

    std::string suggestItem(std::string_view misspelt) const;
    /// For a message, as it works while the catalog is being read: the first with this display name.
    ItemId suggestItemNamed(std::string_view displayName) const;
    std::string suggestRecipe(std::string_view misspelt) const;
    std::string suggestLootTable(std::string_view misspelt) const;

private:
    /// Made when the first name is misspelt, which may be while the catalog is still being read. A copy
    /// starts afresh.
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
        /// How many of each have been listed.
        std::size_t ids = 0;
        std::size_t names = 0;
        std::size_t recipes = 0;
    };

    /// Requires the lock of `spellings_`.
    void spellNames() const;
    void indexNames();
    void indexRecipes();
    void indexSets();
    std::size_t countEntitiesInACopy(ItemId item, int depth);

    bool hasWeights_ = true;
    bool hasGearRules_ = false;
    bool hasBlockingGear_ = false;
    bool hasPrices_ = false;
    bool hasUsesOnOthers_ = false;
    // The names in these are folded.
    TextMap<ItemId> itemById_;
    TextMap<ItemId> itemByAlias_;
    TextMap<RecipeId> recipeById_;
    std::set<std::string, std::less<>> standIns_;
    TextMap<std::vector<ItemId>> itemsByName_;
    TextMap<std::vector<ItemId>> itemsByTag_;
    IngredientIndex<RecipeId> recipesByFirstInput_;
    std::vector<std::vector<RecipeId>> recipesMaking_;
    mutable Spellings spellings_;
};

}  // namespace satchel::core
