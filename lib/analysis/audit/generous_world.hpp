#pragma once

#include "session/session.hpp"

namespace satchel::core {

/// Returns a copy of the session that over-approximates every seed: each roll of a loot table, past or
/// future, gives all that it could. Each item that the scene's `audit` lists as given has a recipe without
/// inputs.
Session generousCopyOf(const Session& session);

/// Whether the recipe is one that `generousCopyOf` added for a given item.
bool isAGift(const Recipe& recipe);

}  // namespace satchel::core
