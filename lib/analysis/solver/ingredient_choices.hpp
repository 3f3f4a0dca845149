#pragma once

#include "model/world.hpp"
#include "planning/budget.hpp"

#include <vector>

namespace satchel::core {

struct IngredientChoices {
    /// Values for `Move::preferred` that make the recipe take different copies. Each lists items in the order
    /// in which to take them. Empty if there is no choice.
    std::vector<std::vector<ItemId>> orders;
    /// Whether splitting or moving a stack first could make the recipe take copies that none of these orders
    /// takes.
    bool hasOthers = false;
    /// Whether the copies that the recipe takes may depend on how the stacks of different items are
    /// interleaved, as in the slot order oak, pine, oak.
    bool dependsOnSlots = false;
};

IngredientChoices listIngredientChoices(const World& world, EntityId crafter, RecipeId recipe, int batches,
                                        Budget& budget);

}  // namespace satchel::core
