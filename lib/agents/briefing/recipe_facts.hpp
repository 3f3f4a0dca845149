#pragma once

#include <span>

#include "session/session.hpp"

namespace satchel::core {

/// The items that the scene's goal names.
std::vector<ItemId> itemsOfGoal(const Session& session);

/// A line for each recipe. Of a large catalog, only for those that can be crafted now and those nearest to
/// the goal.
Words factsOfRecipes(const Session& session, EntityId actor, std::span<const RecipeId> craftable);

}  // namespace satchel::core
