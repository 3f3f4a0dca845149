#pragma once

#include "session/session.hpp"

namespace satchel::core {

/// A copy of the session that stands for every seed: each roll of a loot table, past or to come, gives all
/// that it could. Each item that the scene's `audit` gives has a recipe without inputs.
Session generousCopyOf(const Session& session);

/// Whether it is one of those recipes.
bool isAGift(const Recipe& recipe);

}  // namespace satchel::core
