#pragma once

#include <mutex>
#include <set>
#include <span>

#include "base/name_list.hpp"
#include "model/entity.hpp"
#include "model/ingredient_index.hpp"
#include "model/recipe.hpp"

namespace satchel::core {

/// The definitions of a scene. Worlds and their clones share one, so it never changes once loaded.
class Catalog {
public:
    std::vector<ItemDef> items;
    /// Sorted by id.
    std::vector<Recipe> recipes;
    std::map<std::string, Bonus, std::less<>> enchantments;
    std::map<std::string, Shared<ComponentDef>, std::less<>> components;

    const ItemDef& operator[](ItemId item) const { return items[item.index()]; }
    const Recipe& operator[](RecipeId recipe) const { return recipes[recipe.index()]; }

    /// Requires an id that is not there yet.
    ItemId declareItem(const std::string& id);
    void forgetLastItem() {
        spellings_.itemIds.erase(items.back().id);
        spellings_.ids = std::min(spellings_.ids, items.size() - 1);
        itemById_.erase(items.back().id);
        items.pop_back();
    }
    /// Builds the look-up tables; call it when the definitions are complete.
    void index();

    ItemId findItem(std::string_view id) const;
    /// The item with this id or, failing that, those with this display name. Requires a folded name.
    std::span<const ItemId> itemsCalled(std::string_view folded) const;
    /// Whether any item weighs anything.
    bool hasWeights() const { return hasWeights_; }
    bool isStandIn(std::string_view folded) const { return standIns_.contains(folded); }
    RecipeId findRecipe(std::string_view id) const;
    /// The recipes whose first input one of these could be, ascending: a crafter needs to look at no others.
    std::vector<RecipeId> recipesOpenedBy(std::span<const ItemId> atHand) const {
        return recipesByFirstInput_.openedBy(atHand, items);
    }
    const std::vector<RecipeId>& recipesMaking(ItemId item) const { return recipesMaking_[item.index()]; }
    std::span<const ItemId> itemsMatching(const Ingredient& ingredient) const;

    std::string suggestItem(std::string_view misspelt) const;
    std::string suggestRecipe(std::string_view misspelt) const;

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
        NameList recipeIds;
        /// How many of each have been listed.
        std::size_t ids = 0;
        std::size_t names = 0;
        std::size_t recipes = 0;
    };

    void indexNames();
    void indexRecipes();
    std::size_t countEntitiesInACopy(ItemId item, int depth);

    bool hasWeights_ = true;
    TextMap<ItemId> itemById_;
    std::set<std::string, std::less<>> standIns_;
    TextMap<std::vector<ItemId>> itemsByName_;
    TextMap<std::vector<ItemId>> itemsByTag_;
    IngredientIndex<RecipeId> recipesByFirstInput_;
    std::vector<std::vector<RecipeId>> recipesMaking_;
    mutable Spellings spellings_;
};

}  // namespace satchel::core
