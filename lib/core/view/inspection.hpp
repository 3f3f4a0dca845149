#pragma once

#include "base/value.hpp"
#include "model/world.hpp"

namespace satchel::core {

// The values that `inspect` and `recipes` return. A player is not told what an unidentified stack really is.

Value inspectStack(const World& world, SlotRef slot, bool isForPlayer);
/// If there are several containers, the result lists them by name under `containers`, and gives their totals.
Value inspectContainers(const World& world, std::span<const ContainerId> containers, bool isForPlayer);

Value describeRecipe(const World& world, RecipeId id);
/// `stew: 2 Carrot + 1 tagged veg -> 1 Stew`
std::string recipeText(const World& world, RecipeId id);
/// Like recipeText, but without the recipe's requirements.
std::string exchangeText(const World& world, RecipeId id);

/// `Iron`, `tagged ore`, `Coal or Charcoal`
std::string describeIngredient(const World& world, const Ingredient& input);

}  // namespace satchel::core
