#pragma once

#include <span>

#include "rules/act.hpp"

namespace satchel::core {

struct CraftRequest {
    RecipeId recipe;
    int batches = 1;
    /// The items to use first, in this order.
    std::span<const ItemId> preferred = {};
    /// Whether the recipe's `requires` holds, which only script/ can tell.
    bool isRequirementMet = true;
};

[[nodiscard]] bool craft(Act& act, const CraftRequest& request);

/// `Iron`, `any item tagged ore`, `Coal or Charcoal`
std::string describeIngredient(const World& world, const Ingredient& input);

}  // namespace satchel::core
