#pragma once

#include "audit/findings.hpp"
#include "session/session.hpp"

namespace satchel::core {

/// Returns `file:line` for a definition, or an empty text.
using PlaceOfDefinition = std::function<std::string(const Definition&)>;

/// Returns the data on items, recipes and entities for the page of `satchel report`. The data refers to an
/// item or a recipe by its position in their list, and to an entity by its id.
Value describeContent(const World& world, const Words& given, const PlaceOfDefinition& placeOf);

/// For each step of a loop's script, by how much it changes the player's coins.
std::vector<Coins> coinsOfSteps(const Session& played, const Finding& loop);

}  // namespace satchel::core
