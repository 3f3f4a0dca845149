#pragma once

#include "model/world.hpp"
#include "planning/budget.hpp"

#include <vector>

namespace satchel::core {

struct IngredientChoices {
    /// Each order of preference that makes the recipe take different copies.
    std::vector<std::vector<ItemId>> orders;
    /// Whether it could be made to take yet others, by first parting or moving some stack.
    bool hasOthers = false;
    /// Whether it matters how the stacks of one item lie among those of another.
    bool dependsOnSlots = false;
};

IngredientChoices listIngredientChoices(const World& world, EntityId crafter, RecipeId recipe, int batches,
                                        Budget& budget);

}  // namespace satchel::core
