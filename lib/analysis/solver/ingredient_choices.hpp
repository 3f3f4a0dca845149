#pragma once

#include "model/world.hpp"
#include "planning/budget.hpp"

#include <vector>

namespace satchel::core {

/// The ways in which a player can choose the ingredients and tools for one craft.
struct IngredientChoices {
    /// The values of `Move::preferred` that are worth trying. Each value is an order of preference: a list of
    /// the items that the craft should use first. Empty if the player has no choice.
    std::vector<std::vector<ItemId>> orders;
    /// True if `orders` may not cover every choice, because the player could make the recipe take other
    /// copies by splitting or moving a stack first.
    bool hasOthers = false;
    /// True if the copies that the recipe takes may depend on how the stacks of different items are
    /// interleaved. For example, a recipe that takes any two logs takes different logs from the slots "oak,
    /// pine, oak" than from the slots "oak, oak, pine".
    bool dependsOnSlots = false;
};

IngredientChoices listIngredientChoices(const World& world, EntityId crafter, RecipeId recipe, int batches,
                                        SearchBudget& budget);

}  // namespace satchel::core
