#pragma once

#include <span>

#include "briefing/item_facts.hpp"
#include "session/session.hpp"

namespace satchel::core {

/// The items that the scene's goal names.
std::vector<ItemId> itemsOfGoal(const Session& session);

/// Returns a line for each recipe. In a large catalog, only the recipes that can be crafted now and the
/// recipes nearest to the goal get a line, unless everything is revealed.
Words factsOfRecipes(const Session& session, EntityId actor, std::span<const RecipeId> craftable,
                     Revealing revealing);

}  // namespace satchel::core
