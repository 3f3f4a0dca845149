#pragma once

#include "base/value.hpp"
#include "model/world.hpp"

namespace satchel::core {

// The values of `inspect` and `recipes`. For a player, unidentified stacks keep their secret.

Value inspectStack(const World& world, SlotRef slot, bool isForPlayer);
/// Several are given by name under `containers`, with their sums.
Value inspectContainers(const World& world, std::span<const ContainerId> containers, bool isForPlayer);

Value describeRecipe(const World& world, RecipeId id);
/// `stew: 2 Carrot + 1 tagged veg -> 1 Stew`
std::string recipeText(const World& world, RecipeId id);
/// The same without what it requires.
std::string exchangeText(const World& world, RecipeId id);

/// `Iron`, `tagged ore`, `Coal or Charcoal`
std::string describeIngredient(const World& world, const Ingredient& input);

}  // namespace satchel::core
