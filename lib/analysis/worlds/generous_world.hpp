#pragma once

#include "session/session.hpp"

namespace satchel::core {

/// Returns a copy of the session that over-approximates every seed: each roll of a loot table, past or
/// future, gives all that it could.
Session generousCopyOf(const Session& session);

/// Whether some loot table of the world can give different copies on different rolls.
bool hasChance(const World& world);

}  // namespace satchel::core
